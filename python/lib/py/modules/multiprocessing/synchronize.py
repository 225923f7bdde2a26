"""Locks and their kin, whose state is in memory that processes share."""

import _thread
import threading
from _multiprocessing import Memory, share

from .process import _check_inherited


def _shared_condition(call, lock=None):
    """Returns a threading.Condition that works across processes, whose waits the timeline shows as that call."""
    condition = threading.Condition(lock or _thread.InnerLock())
    _thread.name_after(share(condition._waiters), condition, call)
    return condition


def _in_memory(index, kind=int):
    return property(lambda self: kind(self._memory[index]), lambda self, value: self._memory.__setitem__(index, int(value)))


class _Inherited:
    def __getstate__(self):
        _check_inherited(self)
        return self.__dict__


class Lock(_Inherited):
    def __init__(self):
        self._lock = share(_thread.lock())

    def __repr__(self):
        return f"<{type(self).__name__}(owner={'SomeProcess' if self.locked() else None})>"

    def acquire(self, block=True, timeout=None):
        return self._lock.acquire(block, -1 if timeout is None or not block else max(timeout, 0))

    def release(self):
        if not self._lock.locked():
            raise ValueError("semaphore or lock released too many times")
        self._lock.release()

    def locked(self):
        return self._lock.locked()

    def __enter__(self):
        return self._lock.acquire()

    def __exit__(self, *exception):
        self.release()


class RLock(Lock):
    def __init__(self):
        self._lock = share(_thread.RLock())

    def release(self):
        assert self._lock._is_owned(), "attempt to release recursive lock not owned by thread"
        self._lock.release()


class Condition(_Inherited, threading.Condition):
    def __init__(self, lock=None):
        threading.Condition.__init__(self, (lock or RLock())._lock)
        share(self._waiters)


class Semaphore(_Inherited, threading.Semaphore):
    _value = _in_memory(0)

    def __init__(self, value=1):
        if value < 0:
            raise OSError(22, "Invalid argument")
        self._memory, self._cond = Memory(1), _shared_condition(".acquire()")
        self._value = value

    def __repr__(self):
        return f"<{type(self).__name__}(value={self._value}{'' if self._limit is None else f', maxvalue={self._limit}'})>"

    def acquire(self, block=True, timeout=None):
        return threading.Semaphore.acquire(self, block, timeout if block else None)

    def release(self):
        try:
            threading.Semaphore.release(self)
        except ValueError:
            raise ValueError("semaphore or lock released too many times") from None

    def get_value(self):
        return self._value


class BoundedSemaphore(Semaphore):
    def __init__(self, value=1):
        Semaphore.__init__(self, value)
        self._limit = value


class Event(_Inherited, threading.Event):
    _flag = _in_memory(0, bool)

    def __init__(self):
        self._memory, self._cond = Memory(1), _shared_condition(".wait()")


class Barrier(_Inherited, threading.Barrier):
    _round, _arrived, _leaving, _last_passed, _broken = *map(_in_memory, range(4)), _in_memory(4, bool)

    def __init__(self, parties, action=None, timeout=None):
        self._memory = Memory(5)
        threading.Barrier.__init__(self, parties, action, timeout)
        self._cond = _shared_condition(".wait()")
