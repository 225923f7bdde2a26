"""Where CPython defines the reader and its error."""

from json import JSONDecodeError, JSONDecoder
