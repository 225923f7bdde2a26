"""Signals, whose handlers run in the main thread. Each of the experiment's signals is a SIGINT."""

import _library
import _system
import _thread
from _system import pause, raise_signal
from enum import IntEnum as _IntEnum


class Signals(_IntEnum):
    SIGHUP = 1
    SIGINT = 2
    SIGQUIT = 3
    SIGABRT = 6
    SIGKILL = 9
    SIGUSR1 = 10
    SIGUSR2 = 12
    SIGPIPE = 13
    SIGALRM = 14
    SIGTERM = 15


class Handlers(_IntEnum):
    SIG_DFL = 0
    SIG_IGN = 1


globals().update(Signals.__members__)
SIG_DFL, SIG_IGN = Handlers
ITIMER_REAL = 0
NSIG = 65


def default_int_handler(number, frame, /):
    raise KeyboardInterrupt


_handlers = {2: default_int_handler, 13: SIG_IGN}
_period = 0.0


def _check(number):
    if not 0 < number < NSIG:
        raise ValueError("signal number out of range")
    if number not in list(Signals):
        _library.refuse(f"signal {number}")


def getsignal(signalnum):
    _check(signalnum)
    return _handlers.get(int(signalnum), SIG_DFL)


def signal(signalnum, handler):
    if _thread.get_ident() != _thread.main_handle().ident():
        raise ValueError("signal only works in main thread of the main interpreter")
    before = getsignal(signalnum)
    if handler not in (SIG_DFL, SIG_IGN) and not callable(handler):
        raise TypeError("signal handler must be signal.SIG_IGN, signal.SIG_DFL, or a callable object")
    if signalnum == 9:
        raise OSError(22, "Invalid argument")
    _handlers[int(signalnum)] = handler
    return before


def _handle(number):
    handler = getsignal(number)
    if handler == SIG_DFL:
        _system._exit(128 + number)
    if handler != SIG_IGN:
        handler(number, None)


def setitimer(which, seconds, interval=0.0, /):
    global _period
    if which != ITIMER_REAL:
        _library.refuse("a timer other than ITIMER_REAL")
    before, _period = _period, float(interval)
    return _system.set_alarm(seconds, interval), before


def alarm(seconds, /):
    left, _ = setitimer(ITIMER_REAL, range(seconds).stop)
    return max(round(left), 1) if left else 0
