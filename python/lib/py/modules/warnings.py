"""Warnings that a program issues itself."""
import sys

import _library

filters = [("ignore", None, PendingDeprecationWarning, None, 0), ("ignore", None, ImportWarning, None, 0),
           ("ignore", None, ResourceWarning, None, 0)]
_shown = set()
_record = None


class WarningMessage:
    def __init__(self, message, category, filename, lineno):
        self.message = message
        self.category = category
        self.filename = filename
        self.lineno = lineno


def filterwarnings(action, message="", category=Warning, module="", lineno=0, append=False):
    if action not in ("error", "ignore", "always", "all", "default", "module", "once"):
        raise ValueError(f"invalid action: {action!r}")
    filters.insert(len(filters) if append else 0, (action, message or None, category, module or None, lineno))
    _shown.clear()


def simplefilter(action, category=Warning, lineno=0, append=False):
    filterwarnings(action, "", category, "", lineno, append)


def resetwarnings():
    filters.clear()
    _shown.clear()


def _matches(pattern, text):
    import re
    return re.match(pattern, text, re.IGNORECASE)


def _action(warning, line):
    for action, message, category, module, lineno in filters:
        if isinstance(warning, category) and lineno in (0, line):
            if (not message or _matches(message, str(warning))) and (not module or _matches(module, "__main__")):
                return action
    return "default"


def warn(message, category=None, stacklevel=1, source=None, **others):
    _library.refuse_any(others)
    warning = message if isinstance(message, Warning) else (category or UserWarning)(message)
    stack = _library.stack()
    file, line, _ = stack[-max(stacklevel, 1)] if max(stacklevel, 1) <= len(stack) else ("<sys>", 0, None)
    _issue(warning, file, line, source)


def _issue(warning, file, line, source):
    action = _action(warning, line)
    if action == "error":
        raise warning
    key = str(warning), type(warning), line if action == "default" else None
    if action == "ignore" or key in _shown:
        return
    if action not in ("always", "all"):
        _shown.add(key)
    if _record is None:
        showwarning(warning, type(warning), file, line)
        if source is not None:
            sys.stderr.write(f"{type(warning).__name__}: Enable tracemalloc to get the object allocation traceback\n")
    else:
        _record.append(WarningMessage(warning, type(warning), file, line))


def _never_awaited(name, file, line):
    _issue(RuntimeWarning(f"coroutine '{name}' was never awaited"), file, line, source=name)


def formatwarning(message, category, filename, lineno, line=None):
    text = _library.source(filename, lineno) if line is None else line.strip()
    return f"{filename}:{lineno}: {category.__name__}: {message}\n" + f"  {text}\n" * bool(text)


def showwarning(message, category, filename, lineno, file=None, line=None):
    (file or sys.stderr).write(formatwarning(message, category, filename, lineno, line))


class catch_warnings:
    def __init__(self, *, record=False, action=None, category=Warning, lineno=0, append=False, **others):
        _library.refuse_any(others)
        self._record = [] if record else None
        self._filter = action and (action, category, lineno, append)

    def __enter__(self):
        global _record
        self._saved = filters[:], _record
        _shown.clear()
        if self._filter:
            simplefilter(*self._filter)
        if self._record is not None:
            _record = self._record
        return self._record

    def __exit__(self, *details):
        global _record
        filters[:], _record = self._saved
        _shown.clear()
