"""A stand-in: each request takes an assumed time, and succeeds."""
import _standin

from . import exceptions
from .exceptions import ConnectionError, HTTPError, RequestException, Timeout

Response = _standin.Response


class Session(_standin.Client):
    pass


session = Session
_standin.add_methods(globals(), "requests", _standin.requester)
_standin.add_methods(Session, "requests", _standin.requester)
__getattr__ = _standin.others("requests")
