"""The interpreter, as the experiment describes it."""

import _system
import _thread
from _record import Record as _Record
from _system import exception, exit, getrecursionlimit, getswitchinterval, setrecursionlimit, setswitchinterval, stderr, stdout


class _Version(_Record):
    _title = "sys.version_info"
    _fields = ("major", "minor", "micro", "releaselevel", "serial")


class _Float(_Record):
    _title = "sys.float_info"
    _fields = ("max", "max_exp", "max_10_exp", "min", "min_exp", "min_10_exp", "dig", "mant_dig", "epsilon", "radix", "rounds")


class _Implementation:
    name = "cpython"
    version = _Version(_system.version() + ("final", 0))


implementation = _Implementation()
version_info = implementation.version
hexversion = version_info[0] << 24 | version_info[1] << 16 | version_info[2] << 8 | 0xF0
abiflags = "" if _system._is_gil_enabled() else "t"
version = f"{version_info[0]}.{version_info[1]}.{version_info[2]}{abiflags and ' free-threading build'} (simulated by gilscope)"
platform = _system.platform()
float_info = _Float((1.7976931348623157e308, 1024, 308, 2.2250738585072014e-308, -1021, -307, 15, 53, 2.220446049250313e-16, 2, 1))
maxsize = 9223372036854775807
maxunicode = 0x10FFFF
byteorder = "little"
executable = "python"
argv = ["program.py"]
path = []
modules = _system.modules()
__stdout__, __stderr__ = stdout, stderr

# Programs test for these to learn what they run on, so each version has only its own.
if version_info >= (3, 13):
    _is_gil_enabled = _system._is_gil_enabled
if version_info < (3, 9):
    getcheckinterval, setcheckinterval = _system.getcheckinterval, _system.setcheckinterval
if version_info < (3,):
    maxint = maxsize


def exc_info():
    error = exception()
    return (None, None, None) if error is None else (type(error), error, error.__traceback__)


def excepthook(kind, error, traceback, /):
    _thread.report(error, "")


__excepthook__ = excepthook


def getdefaultencoding():
    return "utf-8"


_interned = {}


def intern(text, /):
    return _interned.setdefault(text, text)
