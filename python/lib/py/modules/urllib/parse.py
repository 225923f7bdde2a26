"""Splits, joins and quotes URLs that are given as text."""
from collections import namedtuple

import _library

_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_HEX = "0123456789abcdefABCDEF"


class _Location:
    @property
    def hostname(self):
        host = self.netloc.rpartition("@")[2]
        return (host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]).lower() or None

    @property
    def port(self):
        digits = self.netloc.rpartition("@")[2].rpartition("]")[2].partition(":")[2]
        if digits and not digits.isdigit():
            raise ValueError(f"Port could not be cast to integer value as {digits!r}")
        return int(digits) if digits else None


class SplitResult(namedtuple("SplitResult", "scheme netloc path query fragment"), _Location):
    def geturl(self):
        return urlunsplit(self)


class ParseResult(namedtuple("ParseResult", "scheme netloc path params query fragment"), _Location):
    def geturl(self):
        return urlunparse(self)


def urlsplit(url, scheme="", **others):
    _library.refuse_any(others)
    if not isinstance(url, str):
        _library.refuse("a URL that is not a str")
    head, colon, rest = url.partition(":")
    if colon and head and head[0] in _LETTERS and not head.strip(_LETTERS + "0123456789+-."):
        scheme, url = head.lower(), rest
    url, _, fragment = url.partition("#")
    path, _, query = url.partition("?")
    netloc = ""
    if path.startswith("//"):
        netloc, slash, rest = path[2:].partition("/")
        path = slash + rest
    return SplitResult(scheme, netloc, path, query, fragment)


def urlparse(url, scheme="", **others):
    scheme, netloc, path, query, fragment = urlsplit(url, scheme, **others)
    folder, slash, last = path.rpartition("/")
    last, _, params = last.partition(";")
    return ParseResult(scheme, netloc, folder + slash + last, params, query, fragment)


def _after(mark, part):
    return mark + part if part else ""


def urlunsplit(components):
    scheme, netloc, path, query, fragment = components
    if netloc or scheme in ("file", "ftp", "http", "https") and path[:1] in ("", "/"):
        path = "//" + netloc + (path if path.startswith("/") else _after("/", path))
    return (scheme and scheme + ":") + path + _after("?", query) + _after("#", fragment)


def urlunparse(components):
    scheme, netloc, path, params, query, fragment = components
    return urlunsplit((scheme, netloc, path + _after(";", params), query, fragment))


def urljoin(base, url, **others):
    if not base or not url:
        return base or url
    old = urlsplit(base, **others)
    new = urlsplit(url, old.scheme)
    if new.scheme != old.scheme:
        return url
    if new.netloc:
        return new.geturl()
    if not new.path:
        return old._replace(query=new.query or old.query, fragment=new.fragment).geturl()
    names = (new.path if new.path[0] == "/" else old.path[:old.path.rfind("/") + 1] + new.path).split("/")
    kept = []
    for name in names:
        if name == "..":
            del kept[-1:]
        elif name != ".":
            kept.append(name)
    if names[-1] in (".", ".."):
        kept.append("")
    return new._replace(netloc=old.netloc, path="/".join(kept) or "/").geturl()


def quote(string, safe="/", **others):
    _library.refuse_any(others)
    plain = (_LETTERS + "0123456789_.-~" + safe).encode()
    return "".join(chr(b) if b < 128 and b in plain else f"%{b:02X}" for b in (string.encode() if isinstance(string, str) else string))


def quote_plus(string, safe="", **others):
    return quote(string, safe + " ", **others).replace(" ", "+")


def unquote(string, **others):
    _library.refuse_any(others)
    first, *parts = string.split("%")
    data = first.encode()
    for part in parts:
        is_escape = len(part) >= 2 and not part[:2].strip(_HEX)
        data += bytes([int(part[:2], 16)]) + part[2:].encode() if is_escape else b"%" + part.encode()
    return data.decode("utf-8", "replace")


def unquote_plus(string, **others):
    return unquote(string.replace("+", " "), **others)


def urlencode(query, doseq=False, safe="", **others):
    _library.refuse_any(others)
    fields = []
    for key, value in query.items() if hasattr(query, "items") else query:
        for item in value if doseq and hasattr(value, "__len__") and not isinstance(value, (str, bytes)) else [value]:
            fields.append("=".join(quote_plus(x if isinstance(x, bytes) else str(x), safe) for x in (key, item)))
    return "&".join(fields)


def parse_qsl(qs, keep_blank_values=False, **others):
    _library.refuse_any(others)
    fields = [field.partition("=") for field in qs.split("&") if field]
    return [(unquote_plus(key), unquote_plus(value)) for key, _, value in fields if value or keep_blank_values]


def parse_qs(qs, keep_blank_values=False, **others):
    values = {}
    for key, value in parse_qsl(qs, keep_blank_values, **others):
        values.setdefault(key, []).append(value)
    return values
