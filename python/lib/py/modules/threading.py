"""Threads, and the ways in which they wait for each other.

Everything here comes down to the locks, wait lists and handles of _thread.
"""

import _thread
import sys
from _thread import TIMEOUT_MAX, get_ident, get_native_id
from _thread import _local as local
from _thread import lock as Lock
from _time import monotonic as _now

__all__ = [
    "Barrier", "BoundedSemaphore", "BrokenBarrierError", "Condition", "Event", "ExceptHookArgs", "Lock", "RLock",
    "Semaphore", "TIMEOUT_MAX", "Thread", "ThreadError", "Timer", "active_count", "current_thread", "enumerate",
    "excepthook", "get_ident", "get_native_id", "local", "main_thread", "stack_size",
]

RLock = _thread.RLock
ThreadError = RuntimeError


def _deprecated(function, old, advice):
    """Makes a function's older name, which warns from 3.10."""

    def call(*args, **kwargs):
        if sys.version_info >= (3, 10):
            import warnings
            warnings.warn(f"{old}() is deprecated, {advice} instead", DeprecationWarning)
        return function(*args, **kwargs)

    return call


def _describe(thing, state):
    kind = type(thing)
    return f"<{kind.__module__}.{kind.__qualname__} at {id(thing):#x}: {state}>"


def _deadline(timeout):
    return None if timeout is None else _now() + timeout


def _left(deadline):
    """Returns the timeout of the next wait: None if there is no deadline, and 0 once it has passed."""
    return None if deadline is None else max(deadline - _now(), 0)


class Condition:
    def __init__(self, lock=None):
        if lock is None:
            lock = RLock()
            _thread.name_after(lock, self)
        self._lock = lock
        self._waiters = _thread.WaitList(lock)
        _thread.name_after(self._waiters, self, ".wait()")
        self.acquire, self.release, self.locked = lock.acquire, lock.release, lock.locked

    def __enter__(self):
        return self._lock.acquire()

    def __exit__(self, *exception):
        self._lock.release()

    def __repr__(self):
        return f"<Condition({self._lock!r}, {len(self._waiters)})>"

    def wait(self, timeout=None):
        return self._waiters.wait(timeout)

    def wait_for(self, predicate, timeout=None):
        result = predicate()
        deadline = None if result else _deadline(timeout)
        while not result and (left := _left(deadline)) != 0:
            self.wait(left)
            result = predicate()
        return result

    def notify(self, n=1):
        self._waiters.notify(n)

    def notify_all(self):
        self._waiters.notify(len(self._waiters))

    notifyAll = _deprecated(notify_all, "notifyAll", "use notify_all()")


def _condition_of(owner, call, lock):
    """Returns a condition whose waits the timeline shows as that call on the owner."""
    condition = Condition(lock)
    _thread.name_after(condition._waiters, owner, call)
    return condition


class Semaphore:
    _limit = None

    def __init__(self, value=1):
        if value < 0:
            raise ValueError("semaphore initial value must be >= 0")
        self._value = value
        self._cond = _condition_of(self, ".acquire()", _thread.InnerLock())

    def __repr__(self):
        return _describe(self, f"value={self._value}" + ("" if self._limit is None else f"/{self._limit}"))

    def acquire(self, blocking=True, timeout=None):
        if timeout is not None and not blocking:
            raise ValueError("can't specify timeout for non-blocking acquire")
        with self._cond:
            deadline = _deadline(timeout)
            while self._value == 0:
                if not blocking or (left := _left(deadline)) == 0:
                    return False
                self._cond.wait(left)
            self._value -= 1
            return True

    __enter__ = acquire

    def release(self, n=1):
        if n < 1:
            raise ValueError("n must be one or more")
        with self._cond:
            if self._limit is not None and self._value + n > self._limit:
                raise ValueError("Semaphore released too many times")
            self._value += n
            self._cond.notify(n)

    def __exit__(self, *exception):
        self.release()


class BoundedSemaphore(Semaphore):
    def __init__(self, value=1):
        Semaphore.__init__(self, value)
        self._limit = value


class Event:
    def __init__(self):
        self._flag = False
        self._cond = _condition_of(self, ".wait()", _thread.InnerLock())

    def __repr__(self):
        return _describe(self, "set" if self._flag else "unset")

    def is_set(self):
        return self._flag

    isSet = _deprecated(is_set, "isSet", "use is_set()")

    def set(self):
        with self._cond:
            self._flag = True
            self._cond.notify_all()

    def clear(self):
        with self._cond:
            self._flag = False

    def wait(self, timeout=None):
        with self._cond:
            return self._flag or self._cond.wait(timeout)


class BrokenBarrierError(RuntimeError):
    pass


class Barrier:
    def __init__(self, parties, action=None, timeout=None):
        if parties < 1:
            raise ValueError("parties must be >= 1")
        self._parties, self._action, self._timeout = parties, action, timeout
        # The threads of one round pass or fail together. Those of an earlier one that have yet to wake are leaving.
        self._round, self._arrived, self._leaving, self._last_passed, self._broken = 1, 0, 0, 0, False
        self._cond = _condition_of(self, ".wait()", _thread.InnerLock())

    def __repr__(self):
        return _describe(self, "broken" if self.broken else f"waiters={self.n_waiting}/{self.parties}")

    @property
    def parties(self):
        return self._parties

    @property
    def n_waiting(self):
        return 0 if self._broken else self._arrived

    @property
    def broken(self):
        return self._broken

    def wait(self, timeout=None):
        with self._cond:
            self._cond.wait_for(lambda: not self._leaving)
            if self._broken:
                raise BrokenBarrierError
            ours, place = self._round, self._arrived
            self._arrived += 1
            try:
                if place + 1 == self._parties:
                    self._let_through()
                elif not self._cond.wait_for(lambda: self._broken or self._round != ours, self._timeout if timeout is None else timeout):
                    self._break()
            finally:
                self._leave(ours)
            if self._last_passed != ours:
                raise BrokenBarrierError
            return place

    def _let_through(self):
        try:
            if self._action:
                self._action()
        except BaseException:
            self._break()
            raise
        self._last_passed = self._round
        self._next_round()

    def _next_round(self):
        self._leaving += self._arrived
        self._round, self._arrived, self._broken = self._round + 1, 0, False
        self._cond.notify_all()

    def _leave(self, ours):
        if ours == self._round:
            self._arrived -= 1
            return
        self._leaving -= 1
        if not self._leaving:
            self._cond.notify_all()

    def _break(self):
        self._broken = True
        self._cond.notify_all()

    def abort(self):
        with self._cond:
            self._break()

    def reset(self):
        with self._cond:
            self._next_round()


# The threads that have been started and have not ended, by ident.
_active = {}
_exit_calls = []
_numbers = iter(range(1, 1 << 62))


class Thread:
    _initialized = False

    def __init__(self, group=None, target=None, name=None, args=(), kwargs=None, *, daemon=None, context=None):
        assert group is None, "group argument must be None for now"
        if context is not None:
            import _library

            _library.refuse("the context of a Thread")
        job = getattr(target, "__name__", None)
        if name:
            name = str(name)
            self._lane_group = name.rstrip("0123456789").rstrip("-_ #") or name
        else:
            name = f"Thread-{next(_numbers)}"
            if job:
                name += f" ({job})"
            self._lane_group = job or type(self).__name__
        self._name, self._target, self._args, self._kwargs = name, target, args, kwargs or {}
        self._daemonic = current_thread().daemon if daemon is None else daemon
        self._handle = None
        self._initialized = True

    def __repr__(self):
        self._check_made()
        state = "initial" if self._handle is None else "started" if self.is_alive() else "stopped"
        if self._daemonic:
            state += " daemon"
        if self._handle is not None:
            state += f" {self.ident}"
        return f"<{type(self).__name__}({self._name}, {state})>"

    def _check_made(self):
        assert self._initialized, "Thread.__init__() not called"

    def start(self):
        if not self._initialized:
            raise RuntimeError("thread.__init__() not called")
        if self._handle is not None:
            raise RuntimeError("threads can only be started once")
        self._handle = handle = _thread.Handle()
        _active[handle.ident()] = self
        handle.start(self._bootstrap, self._name, self._lane_group, self._daemonic)

    def _bootstrap(self):
        try:
            self.run()
        except BaseException as error:
            _report(error, self)
        finally:
            del _active[get_ident()]

    def run(self):
        if self._target is not None:
            self._target(*self._args, **self._kwargs)

    def join(self, timeout=None):
        if not self._initialized:
            raise RuntimeError("Thread.__init__() not called")
        if self._handle is None:
            raise RuntimeError("cannot join thread before it is started")
        if self._handle.ident() == get_ident():
            raise RuntimeError("cannot join current thread")
        self._handle.join(timeout)

    def is_alive(self):
        self._check_made()
        return self._handle is not None and not self._handle.is_done()

    if sys.version_info < (3, 9):
        isAlive = is_alive

    @property
    def ident(self):
        self._check_made()
        return self._handle and self._handle.ident()

    @property
    def native_id(self):
        self._check_made()
        return self._handle and self._handle.native_id()

    @property
    def name(self):
        self._check_made()
        return self._name

    @name.setter
    def name(self, name):
        self._check_made()
        self._name = str(name)
        if self._handle is not None:
            self._handle.rename(self._name)

    @property
    def daemon(self):
        self._check_made()
        return self._daemonic

    @daemon.setter
    def daemon(self, daemonic):
        if not self._initialized:
            raise RuntimeError("Thread.__init__() not called")
        if self._handle is not None:
            raise RuntimeError("cannot set daemon status of active thread")
        self._daemonic = daemonic

    getName = _deprecated(lambda self: self.name, "getName", "get the name attribute")
    setName = _deprecated(lambda self, name: setattr(self, "name", name), "setName", "set the name attribute")
    isDaemon = _deprecated(lambda self: self.daemon, "isDaemon", "get the daemon attribute")
    setDaemon = _deprecated(lambda self, daemonic: setattr(self, "daemon", daemonic), "setDaemon", "set the daemon attribute")


class Timer(Thread):
    def __init__(self, interval, function, args=None, kwargs=None):
        Thread.__init__(self)
        self.interval, self.function = interval, function
        self.args = [] if args is None else args
        self.kwargs = {} if kwargs is None else kwargs
        self.finished = Event()

    def cancel(self):
        self.finished.set()

    def run(self):
        if not self.finished.wait(self.interval) and not self.finished.is_set():
            self.function(*self.args, **self.kwargs)
        self.finished.set()


class _MainThread(Thread):
    def __init__(self, handle):
        Thread.__init__(self, name="MainThread", daemon=False)
        self._handle = handle
        _active[handle.ident()] = self


class _DummyThread(Thread):
    """Stands for a thread that this module did not start."""

    def __init__(self):
        Thread.__init__(self, name=f"Dummy-{next(_numbers)}", daemon=True)
        self._handle = _thread.current_handle()
        _active[get_ident()] = self

    def join(self, timeout=None):
        raise RuntimeError("cannot join a dummy thread")


_main_thread = _MainThread(_thread.main_handle())


def main_thread():
    return _main_thread


def current_thread():
    thread = _active.get(get_ident())
    return _DummyThread() if thread is None else thread


def enumerate():
    return [thread for thread in list(_active.values()) if thread is _main_thread or not thread._handle.is_done()]


def active_count():
    return len(enumerate())


_stack_size = 0


def stack_size(size=0, /):
    global _stack_size
    if 0 < size < 32768 or size < 0:
        raise ValueError(f"size not valid: {size} bytes")
    before, _stack_size = _stack_size, size
    return before


currentThread = _deprecated(current_thread, "currentThread", "use current_thread()")
activeCount = _deprecated(active_count, "activeCount", "use active_count()")


class ExceptHookArgs:
    def __init__(self, fields):
        self.exc_type, self.exc_value, self.exc_traceback, self.thread = fields

    def __iter__(self):
        return iter((self.exc_type, self.exc_value, self.exc_traceback, self.thread))


def excepthook(args, /):
    if args.exc_type is not SystemExit:
        name = get_ident() if args.thread is None else args.thread.name
        _thread.report(args.exc_value, f"Exception in thread {name}:\n")


__excepthook__ = excepthook


def _report(error, thread):
    try:
        (excepthook or __excepthook__)(ExceptHookArgs((type(error), error, error.__traceback__, thread)))
    except Exception as second:
        second.__suppress_context__ = True
        _thread.report(second, "Exception in threading.excepthook:\n")


def _register_atexit(function, *args, **kwargs):
    """Has the function called when the main thread ends, before it waits for the others."""
    _exit_calls.append((function, args, kwargs))


def _after_fork():
    """Makes the thread that forked the main one, and the only one."""
    global _main_thread
    _main_thread = _active.get(get_ident()) or _main_thread
    _main_thread._handle = _thread.main_handle()
    _active.clear()
    _active[get_ident()] = _main_thread


def _shutdown():
    """Runs after the program's last line, and waits for every thread that is no daemon."""
    while _exit_calls:
        function, args, kwargs = _exit_calls.pop()
        function(*args, **kwargs)
    _main_thread._handle.finish()
    while others := [thread for thread in enumerate() if thread is not _main_thread and not thread._daemonic]:
        for thread in others:
            thread._handle.join(None)
