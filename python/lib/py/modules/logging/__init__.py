"""Loggers and handlers. A handler holds its lock while it writes, and the write releases the GIL."""
import _thread
import sys

import _library

from .records import (BASIC_FORMAT, CRITICAL, DEBUG, ERROR, FATAL, INFO, NOTSET, WARN, WARNING, Formatter, LogRecord, addLevelName,
                      getLevelName, getLevelNamesMapping, level_number as _level_number)

raiseExceptions = True
_lock = _thread.InnerRLock()
_loggers = {}
_disabled_up_to = NOTSET
_plain = Formatter()
# CPython does more for each record than this module. This is the difference, in turns of the countdown, as timed on 3.13.
_RECORD_COST = 200


class Filter:
    def __init__(self, name=""):
        self.name = name

    def filter(self, record):
        return not self.name or (record.name + ".").startswith(self.name + ".")


class Filterer:
    def __init__(self):
        self.filters = []

    def addFilter(self, filter):
        if filter not in self.filters:
            self.filters.append(filter)

    def removeFilter(self, filter):
        if filter in self.filters:
            self.filters.remove(filter)

    def filter(self, record):
        for test in self.filters:
            verdict = getattr(test, "filter", test)(record)
            if not verdict:
                return False
            if isinstance(verdict, LogRecord):
                record = verdict
        return record

    def _admit(self, record):
        verdict = self.filter(record)
        return verdict if isinstance(verdict, LogRecord) or not verdict else record


class Handler(Filterer):
    def __init__(self, level=NOTSET):
        super().__init__()
        self.name = None
        self.formatter = None
        self.setLevel(level)
        self.createLock()

    def __repr__(self):
        return f"<{type(self).__name__} ({getLevelName(self.level)})>"

    def createLock(self):
        self.lock = _thread.InnerRLock()

    def acquire(self):
        self.lock.acquire()

    def release(self):
        self.lock.release()

    def get_name(self):
        return self.name

    def set_name(self, name):
        self.name = name

    def setLevel(self, level):
        self.level = _level_number(level)

    def setFormatter(self, fmt):
        self.formatter = fmt

    def format(self, record):
        return (self.formatter or _plain).format(record)

    def handle(self, record):
        record = self._admit(record)
        if record:
            with self.lock:
                self.emit(record)
        return record

    def emit(self, record):
        raise NotImplementedError("emit must be implemented by Handler subclasses")

    def flush(self):
        pass

    def close(self):
        pass

    def handleError(self, record):
        if raiseExceptions:
            import traceback
            stack = "".join(traceback.format_stack())
            sys.stderr.write(f"--- Logging error ---\n{traceback.format_exc()}Call stack:\n{stack}")
            sys.stderr.write(f"Message: {record.msg!r}\nArguments: {record.args}\n")


class NullHandler(Handler):
    def emit(self, record):
        pass


class StreamHandler(Handler):
    terminator = "\n"

    def __init__(self, stream=None):
        super().__init__()
        self.stream = sys.stderr if stream is None else stream

    def __repr__(self):
        name = getattr(self.stream, "name", "")
        return f"<{type(self).__name__} {name}{' ' if name else ''}({getLevelName(self.level)})>"

    def setStream(self, stream):
        previous = self.stream
        self.stream = stream
        return None if stream is previous else previous

    def emit(self, record):
        try:
            self.stream.write(self.format(record) + self.terminator)
            self.flush()
        except Exception:
            self.handleError(record)

    def flush(self):
        if hasattr(self.stream, "flush"):
            self.stream.flush()


class _StderrHandler(Handler):
    def emit(self, record):
        StreamHandler().emit(record)


lastResort = _StderrHandler(WARNING)


class _Levels:
    """The methods that log at one level each."""

    def debug(self, msg, *args, **kwargs):
        self.log(DEBUG, msg, *args, **kwargs)

    def info(self, msg, *args, **kwargs):
        self.log(INFO, msg, *args, **kwargs)

    def warning(self, msg, *args, **kwargs):
        self.log(WARNING, msg, *args, **kwargs)

    def error(self, msg, *args, **kwargs):
        self.log(ERROR, msg, *args, **kwargs)

    def exception(self, msg, *args, exc_info=True, **kwargs):
        self.log(ERROR, msg, *args, exc_info=exc_info, **kwargs)

    def critical(self, msg, *args, **kwargs):
        self.log(CRITICAL, msg, *args, **kwargs)

    warn = warning
    fatal = critical


class Logger(Filterer, _Levels):
    def __init__(self, name, level=NOTSET):
        super().__init__()
        self.name = name
        self.parent = None
        self.propagate = True
        self.disabled = False
        self.handlers = []
        self.setLevel(level)

    def __repr__(self):
        return f"<{type(self).__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>"

    def setLevel(self, level):
        self.level = _level_number(level)

    def getEffectiveLevel(self):
        logger = self
        while not logger.level and logger.parent is not None:
            logger = logger.parent
        return logger.level

    def isEnabledFor(self, level):
        return not self.disabled and level > _disabled_up_to and level >= self.getEffectiveLevel()

    def getChild(self, suffix):
        return getLogger(suffix if self is root else f"{self.name}.{suffix}")

    # The list is replaced, so that a thread that is going through it skips nothing.
    def addHandler(self, hdlr):
        with _lock:
            if hdlr not in self.handlers:
                self.handlers = self.handlers + [hdlr]

    def removeHandler(self, hdlr):
        with _lock:
            self.handlers = [handler for handler in self.handlers if handler is not hdlr]

    def _reachable_handlers(self):
        if self.propagate and self.parent is not None:
            return self.handlers + self.parent._reachable_handlers()
        return self.handlers

    def hasHandlers(self):
        return bool(self._reachable_handlers())

    def log(self, level, msg, *args, **kwargs):
        if not isinstance(level, int):
            raise TypeError("level must be an integer")
        if self.isEnabledFor(level):
            self._log(level, msg, args, **kwargs)

    def _log(self, level, msg, args, exc_info=None, extra=None, stack_info=False, stacklevel=1):
        if stack_info:
            _library.refuse("stack_info=True")
        if isinstance(exc_info, BaseException):
            exc_info = type(exc_info), exc_info, exc_info.__traceback__
        elif exc_info and not isinstance(exc_info, tuple):
            exc_info = sys.exc_info()
        file, line, function = (_library.stack()[-stacklevel:] or [("(unknown file)", 0, "(unknown function)")])[0]
        _library.spend(_RECORD_COST)
        record = LogRecord(self.name, level, file, line, msg, args, exc_info, function)
        for key in extra or ():
            if key in ("message", "asctime") or key in record.__dict__:
                raise KeyError(f"Attempt to overwrite {key!r} in LogRecord")
            setattr(record, key, extra[key])
        self.handle(record)

    def handle(self, record):
        record = not self.disabled and self._admit(record)
        if not record:
            return
        for handler in self._reachable_handlers() or [lastResort]:
            if handler is not None and record.levelno >= handler.level:
                handler.handle(record)


class RootLogger(Logger):
    pass


root = RootLogger("root", WARNING)


class LoggerAdapter(_Levels):
    def __init__(self, logger, extra=None, merge_extra=False):
        self.logger = logger
        self.extra = extra
        self.merge_extra = merge_extra

    def process(self, msg, kwargs):
        own = kwargs.get("extra") if self.merge_extra else None
        return msg, {**kwargs, "extra": {**(self.extra or {}), **(own or {})}}

    def setLevel(self, level):
        self.logger.setLevel(level)

    def isEnabledFor(self, level):
        return self.logger.isEnabledFor(level)

    def log(self, level, msg, *args, **kwargs):
        if self.isEnabledFor(level):
            msg, kwargs = self.process(msg, kwargs)
            self.logger.log(level, msg, *args, **kwargs)


def getLogger(name=None):
    if not name or name == "root":
        return root
    if not isinstance(name, str):
        raise TypeError("A logger name must be a string")
    with _lock:
        if name not in _loggers:
            _loggers[name] = Logger(name)
            for logger in _loggers.values():
                if (logger.name + ".").startswith(name + "."):
                    logger.parent = _nearest_ancestor(logger.name)
        return _loggers[name]


def _nearest_ancestor(name):
    while "." in name:
        name = name.rpartition(".")[0]
        if name in _loggers:
            return _loggers[name]
    return root


def basicConfig(*, level=None, format=None, datefmt=None, style="%", stream=None, handlers=None, force=False,
                filename=None, filemode="a", encoding=None, errors=None, **unknown):
    with _lock:
        if force:
            root.handlers = []
        if root.handlers:
            return
        if filename:
            _library.refuse("logging.basicConfig(filename=...)")
        if handlers is not None and stream is not None:
            raise ValueError("'stream' or 'filename' should not be specified together with 'handlers'")
        if format is None:
            format = {"%": BASIC_FORMAT, "{": "{levelname}:{name}:{message}", "$": "${levelname}:${name}:${message}"}.get(style)
        formatter = Formatter(format, datefmt, style)
        for handler in [StreamHandler(stream)] if handlers is None else handlers:
            if handler.formatter is None:
                handler.setFormatter(formatter)
            root.addHandler(handler)
        if level is not None:
            root.setLevel(level)
        if unknown:
            raise ValueError("Unrecognised argument(s): " + ", ".join(unknown))


def disable(level=CRITICAL):
    global _disabled_up_to
    _disabled_up_to = _level_number(level)


def shutdown():
    for logger in [root, *_loggers.values()]:
        for handler in logger.handlers:
            handler.flush()
            handler.close()


class _ThroughRoot(_Levels):
    def log(self, level, msg, *args, **kwargs):
        if not root.handlers:
            basicConfig()
        root.log(level, msg, *args, **kwargs)


_through_root = _ThroughRoot()
log = _through_root.log
debug = _through_root.debug
info = _through_root.info
warning = warn = _through_root.warning
error = _through_root.error
exception = _through_root.exception
critical = fatal = _through_root.critical
