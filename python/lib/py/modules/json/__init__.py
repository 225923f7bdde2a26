"""JSON. Reading and writing are native, as they are C in CPython."""

import _json


def __getattr__(name):
    if name != "decoder":
        raise AttributeError(f"module 'json' has no attribute {name!r}")
    import json.decoder

    return json.decoder


class JSONDecodeError(ValueError):
    __module__ = "json.decoder"

    def __init__(self, msg, doc, pos):
        lines = doc[:pos].split("\n")
        self.msg, self.doc, self.pos = msg, doc, pos
        self.lineno, self.colno = len(lines), len(lines[-1]) + 1
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")

    def __reduce__(self):
        return type(self), (self.msg, self.doc, self.pos)


class JSONEncoder:
    def __init__(
        self, *, skipkeys=False, ensure_ascii=True, check_circular=True, allow_nan=True, sort_keys=False, indent=None,
        separators=None, default=None,
    ):
        self.skipkeys, self.ensure_ascii, self.check_circular = skipkeys, ensure_ascii, check_circular
        self.allow_nan, self.sort_keys, self.indent = allow_nan, sort_keys, indent
        self.item_separator, self.key_separator = separators or (", " if indent is None else ",", ": ")
        if default is not None:
            self.default = default

    def default(self, o):
        raise TypeError(f"Object of type {type(o).__name__} is not JSON serializable")

    def encode(self, o):
        indent = " " * self.indent if isinstance(self.indent, int) else self.indent
        return _json.write(
            o, self.default, indent, self.item_separator, self.key_separator, self.sort_keys, self.skipkeys, self.ensure_ascii,
            self.allow_nan,
        )


class JSONDecoder:
    def __init__(self, *, object_hook=None, parse_float=None, parse_int=None, parse_constant=None, strict=True, object_pairs_hook=None):
        self.object_hook, self.object_pairs_hook, self.strict = object_hook, object_pairs_hook, strict
        self.parse_float, self.parse_int, self.parse_constant = parse_float, parse_int, parse_constant

    def raw_decode(self, s, idx=0):
        return _json.read(
            s, idx, JSONDecodeError, self.strict, self.object_hook, self.object_pairs_hook, self.parse_float, self.parse_int,
            self.parse_constant,
        )

    def decode(self, s):
        value, end = self.raw_decode(s, len(s) - len(s.lstrip(" \t\n\r")))
        if extra := s[end:].lstrip(" \t\n\r"):
            raise JSONDecodeError("Extra data", s, len(s) - len(extra))
        return value


_encoder, _decoder = JSONEncoder(), JSONDecoder()


def dumps(obj, *, cls=None, **options):
    return ((cls or JSONEncoder)(**options) if cls or options else _encoder).encode(obj)


def dump(obj, fp, **options):
    fp.write(dumps(obj, **options))


def loads(s, *, cls=None, **options):
    if isinstance(s, (bytes, bytearray)):
        s = s.decode().removeprefix("\ufeff")
    elif not isinstance(s, str):
        raise TypeError(f"the JSON object must be str, bytes or bytearray, not {type(s).__name__}")
    elif s.startswith("\ufeff"):
        raise JSONDecodeError("Unexpected UTF-8 BOM (decode using utf-8-sig)", s, 0)
    return ((cls or JSONDecoder)(**options) if cls or options else _decoder).decode(s)


def load(fp, **options):
    return loads(fp.read(), **options)
