"""A stand-in: each request takes an assumed time, and succeeds."""
import _standin

from . import error, parse

urlopen = _standin.requester("urllib.request.urlopen")


class Request:
    def __init__(self, url, *_, **__):
        self.full_url = url

    def add_header(self, key, value):
        pass
