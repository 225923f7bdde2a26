"""Tracebacks as text."""
import sys

import _library

_UNSET = object()


class FrameSummary:
    def __init__(self, filename, lineno, name, **others):
        _library.refuse_any(others)
        self.filename = filename
        self.lineno = lineno
        self.name = name
        self.line = _library.source(filename, lineno)

    def __iter__(self):
        return iter((self.filename, self.lineno, self.name, self.line))

    def __getitem__(self, index):
        return tuple(self)[index]

    def __repr__(self):
        return f"<FrameSummary file {self.filename}, line {self.lineno} in {self.name}>"


class StackSummary(list):
    def format(self):
        return format_list(self)


def format_list(extracted_list):
    return [f'  File "{file}", line {line}, in {name}\n' + f"    {text}\n" * bool(text) for file, line, name, text in extracted_list]


def _limited(places, limit):
    if limit is not None:
        places = places[:limit] if limit >= 0 else places[limit:]
    return StackSummary(FrameSummary(*place) for place in places)


def extract_tb(tb, limit=None):
    return _limited(_library.frames(tb), limit)


def extract_stack(f=None, limit=None):
    if f is not None:
        _library.refuse("traceback.extract_stack(f)")
    return _limited(_library.stack(), limit and -limit)


def format_tb(tb, limit=None):
    return extract_tb(tb, limit).format()


def format_stack(f=None, limit=None):
    return extract_stack(f, limit).format()


def format_exception_only(exc, /, value=_UNSET, **others):
    _library.refuse_any(others)
    error = exc if value is _UNSET else value
    if error is None:
        return ["NoneType: None\n"]
    kind = type(error)
    name = kind.__qualname__ if kind.__module__ in ("builtins", "__main__") else f"{kind.__module__}.{kind.__qualname__}"
    message = str(error)
    return [f"{name}: {message}\n" if message else name + "\n"] + [f"{note}\n" for note in getattr(error, "__notes__", ())]


def format_exception(exc, /, value=_UNSET, tb=_UNSET, limit=None, chain=True):
    error = exc if value is _UNSET else value
    if error is None:
        return format_exception_only(None)
    if isinstance(error, BaseExceptionGroup):
        return _library.report(error).splitlines(keepends=True)
    parts = []
    seen = []
    tb = error.__traceback__ if tb is _UNSET else tb
    while True:
        seen.append(id(error))
        frames = format_tb(tb, limit)
        parts[:0] = ["Traceback (most recent call last):\n"] * bool(frames) + frames + format_exception_only(error)
        if error.__cause__ is not None:
            error = error.__cause__
            link = "The above exception was the direct cause of the following exception:"
        else:
            error = None if error.__suppress_context__ else error.__context__
            link = "During handling of the above exception, another exception occurred:"
        if not chain or error is None or id(error) in seen:
            return parts
        parts.insert(0, f"\n{link}\n\n")
        tb = error.__traceback__


def format_exc(limit=None, chain=True):
    return "".join(format_exception(sys.exc_info()[1], limit=limit, chain=chain))


def _write(parts, file):
    (sys.stderr if file is None else file).write("".join(parts))


def print_tb(tb, limit=None, file=None):
    _write(format_tb(tb, limit), file)


def print_stack(f=None, limit=None, file=None):
    _write(format_stack(f, limit), file)


def print_exception(exc, /, value=_UNSET, tb=_UNSET, limit=None, file=None, chain=True):
    _write(format_exception(exc, value, tb, limit, chain), file)


def print_exc(limit=None, file=None, chain=True):
    _write(format_exc(limit, chain), file)
