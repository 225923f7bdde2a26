"""Levels, records, and their wording."""
import os
import sys
import threading
import time

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = range(0, 60, 10)
WARN = WARNING
FATAL = CRITICAL
BASIC_FORMAT = "%(levelname)s:%(name)s:%(message)s"

_numbers = {"CRITICAL": CRITICAL, "FATAL": FATAL, "ERROR": ERROR, "WARN": WARN, "WARNING": WARNING, "INFO": INFO, "DEBUG": DEBUG,
            "NOTSET": NOTSET}
_names = {number: name for name, number in _numbers.items() if name != "FATAL"}
_started = time.time()


def addLevelName(level, levelName):
    _names[level] = levelName
    _numbers[levelName] = level


def getLevelName(level):
    return _names[level] if level in _names else _numbers.get(level, f"Level {level}")


def getLevelNamesMapping():
    return dict(_numbers)


def level_number(level):
    if isinstance(level, int):
        return level
    if not isinstance(level, str):
        raise TypeError(f"Level not an integer or a valid string: {level!r}")
    if level not in _numbers:
        raise ValueError(f"Unknown level: {level!r}")
    return _numbers[level]


def _task_name():
    events = sys.modules.get("asyncio.events")
    loop = events and events.this_thread.running
    return loop and loop._task and loop._task.get_name()


class LogRecord:
    def __init__(self, name, level, pathname, lineno, msg, args, exc_info, func=None, sinfo=None):
        self.name = name
        self.msg = msg
        self.args = args[0] if args and len(args) == 1 and isinstance(args[0], dict) and args[0] else args
        self.levelname = getLevelName(level)
        self.levelno = level
        self.pathname = pathname
        self.filename = pathname.rpartition("/")[2]
        self.module = self.filename.removesuffix(".py")
        self.exc_info = exc_info
        self.exc_text = None
        self.stack_info = sinfo
        self.lineno = lineno
        self.funcName = func
        self.created = now = time.time()
        self.msecs = float(int(now % 1 * 1000))
        self.relativeCreated = (now - _started) * 1000
        self.thread = threading.get_ident()
        self.threadName = threading.current_thread().name
        processes = sys.modules.get("multiprocessing")
        self.processName = processes.current_process().name if processes else "MainProcess"
        self.process = os.getpid()
        self.taskName = _task_name()

    def __repr__(self):
        return f'<LogRecord: {self.name}, {self.levelno}, {self.pathname}, {self.lineno}, "{self.msg}">'

    def getMessage(self):
        return str(self.msg) % self.args if self.args else str(self.msg)


class Formatter:
    converter = staticmethod(time.localtime)
    default_time_format = "%Y-%m-%d %H:%M:%S"
    default_msec_format = "%s,%03d"

    def __init__(self, fmt=None, datefmt=None, style="%", validate=True, *, defaults=None):
        if style not in ("%", "{", "$"):
            raise ValueError("Style must be one of: %,{,$")
        self._fmt = fmt or {"%": "%(message)s", "{": "{message}", "$": "${message}"}[style]
        self._style = style
        self._defaults = defaults
        self.datefmt = datefmt
        if validate and style == "%" and "%(" not in self._fmt:
            raise ValueError(f"Invalid format '{fmt}' for '%' style")
        if validate and style not in self._fmt:
            raise ValueError("invalid format: no fields")

    def usesTime(self):
        return "asctime" in self._fmt

    def formatTime(self, record, datefmt=None):
        text = time.strftime(datefmt or self.default_time_format, self.converter(record.created))
        return text if datefmt or not self.default_msec_format else self.default_msec_format % (text, record.msecs)

    def formatException(self, ei):
        import traceback
        return "".join(traceback.format_exception(*ei)).removesuffix("\n")

    def formatMessage(self, record):
        fields = {**self._defaults, **record.__dict__} if self._defaults else record.__dict__
        try:
            if self._style == "%":
                return self._fmt % fields
            if self._style == "{":
                return self._fmt.format(**fields)
            import string
            return string.Template(self._fmt).substitute(fields)
        except KeyError as error:
            raise ValueError(f"Formatting field not found in record: {error}")

    def format(self, record):
        record.message = record.getMessage()
        if self.usesTime():
            record.asctime = self.formatTime(record, self.datefmt)
        text = self.formatMessage(record)
        if record.exc_info and not record.exc_text:
            record.exc_text = self.formatException(record.exc_info)
        return text.removesuffix("\n") + "\n" + record.exc_text if record.exc_text else text


LogRecord.__module__ = Formatter.__module__ = "logging"
