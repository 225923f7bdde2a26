"""Regular expressions. Patterns and matches are native, so a search holds the GIL, as in CPython."""

import _sre
from _sre import Match, Pattern

_FLAG_NAMES = {256: "ASCII", 2: "IGNORECASE", 32: "UNICODE", 8: "MULTILINE", 16: "DOTALL", 64: "VERBOSE"}


class RegexFlag(int):
    def __or__(self, other):
        return RegexFlag(int(self) | int(other))

    def __and__(self, other):
        return RegexFlag(int(self) & int(other))

    __ror__, __rand__ = __or__, __and__

    @property
    def value(self):
        return int(self)

    def __repr__(self):
        return "|".join("re." + name for bit, name in _FLAG_NAMES.items() if self & bit) or "re.NOFLAG"


A, I, U, M, S, X = ASCII, IGNORECASE, UNICODE, MULTILINE, DOTALL, VERBOSE = [RegexFlag(bit) for bit in _FLAG_NAMES]
NOFLAG = RegexFlag(0)


class PatternError(Exception):
    def __init__(self, msg, pattern=None, pos=None):
        self.msg, self.pattern, self.pos = msg, pattern, pos
        self.lineno = self.colno = None
        if pattern is not None and pos is not None:
            lines = pattern[:pos].split("\n" if isinstance(pattern, str) else b"\n")
            self.lineno, self.colno = len(lines), len(lines[-1]) + 1
            msg += f" at position {pos}"
            if ("\n" if isinstance(pattern, str) else b"\n") in pattern:
                msg += f" (line {self.lineno}, column {self.colno})"
        super().__init__(msg)


error = PatternError
_compiled = {}


def compile(pattern, flags=0):
    if isinstance(pattern, Pattern):
        if flags:
            raise ValueError("cannot process flags argument with a compiled pattern")
        return pattern
    if not isinstance(pattern, (str, bytes)):
        raise TypeError("first argument must be string or compiled pattern")
    known = _compiled.get((pattern, flags))
    if known is None:
        if len(_compiled) >= 512:
            purge()
        known = _compiled[pattern, flags] = _sre.compile(pattern, flags, PatternError)
    return known


def purge():
    _compiled.clear()


def match(pattern, string, flags=0):
    return compile(pattern, flags).match(string)


def fullmatch(pattern, string, flags=0):
    return compile(pattern, flags).fullmatch(string)


def search(pattern, string, flags=0):
    return compile(pattern, flags).search(string)


def findall(pattern, string, flags=0):
    return compile(pattern, flags).findall(string)


def finditer(pattern, string, flags=0):
    return compile(pattern, flags).finditer(string)


def split(pattern, string, maxsplit=0, flags=0):
    return compile(pattern, flags).split(string, maxsplit)


def sub(pattern, repl, string, count=0, flags=0):
    return compile(pattern, flags).sub(repl, string, count)


def subn(pattern, repl, string, count=0, flags=0):
    return compile(pattern, flags).subn(repl, string, count)


def escape(pattern):
    if not isinstance(pattern, str):
        return escape(str(pattern, "latin-1")).encode("latin-1")
    return "".join(["\\" + c if c in "\t\n\v\f\r #$&()*+-.?[\\]^{|}~" else c for c in pattern])
