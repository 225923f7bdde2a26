"""A task drives one coroutine, a step for each time that it is woken."""
import itertools
from contextvars import copy_context

import _library

from .events import get_event_loop, get_running_loop
from .exceptions import CancelledError
from .futures import Future, wake

_numbers = itertools.count(1)


def iscoroutine(obj):
    return type(obj).__name__ == "coroutine"


def iscoroutinefunction(func):
    import inspect
    return inspect.iscoroutinefunction(func)


class Task(Future):
    _awaited = None
    _cancel_requests = 0
    # A cancellation that no awaited future could take is thrown in at the next step.
    _cancel_due = False

    def __init__(self, coro, *, loop=None, name=None, context=None, eager_start=False):
        if eager_start:
            _library.refuse("Task(eager_start=True)")
        if not iscoroutine(coro):
            raise TypeError(f"a coroutine was expected, got {coro!r}")
        self._loop = loop = loop or get_event_loop()
        self._callbacks = []
        self._coro = coro
        self._name = f"Task-{next(_numbers)}" if name is None else str(name)
        self._context = copy_context() if context is None else context
        loop._soon(self._step, (), self._context)
        loop._tasks[self] = None

    def __repr__(self):
        state = "cancelling" if self._cancel_requests and not self.done() else self._state
        code = self._coro.cr_code
        line = _library.line_reached(self._coro)
        place = f"running at {code.co_filename}:{line}" if line else f"done, defined at {code.co_filename}:{code.co_firstlineno}"
        awaited = "" if self._awaited is None else f" wait_for={self._awaited!r}"
        return f"<{type(self).__name__} {state} name={self._name!r} coro=<{self._coro.__qualname__}() {place}>{awaited}{self._details()}>"

    def get_name(self):
        return self._name

    def set_name(self, value, /):
        self._name = str(value)

    def get_coro(self):
        return self._coro

    def get_context(self):
        return self._context

    def set_result(self, result, /):
        raise RuntimeError("Task does not support set_result operation")

    def set_exception(self, exception, /):
        raise RuntimeError("Task does not support set_exception operation")

    def cancel(self, msg=None):
        if self._state != "pending":
            return Future.cancel(self)
        self._cancel_requests += 1
        if self._awaited is None or not self._awaited.cancel(msg):
            self._cancel_due = True
            self._cancel_message = msg
        return True

    def cancelling(self):
        return self._cancel_requests

    def uncancel(self):
        if self._cancel_requests:
            self._cancel_requests -= 1
            if not self._cancel_requests:
                self._cancel_due = False
        return self._cancel_requests

    def _step(self, woken_by=None, error=None):
        loop = self._loop
        self._awaited = None
        if self._cancel_due:
            self._cancel_due = False
            error = self._cancellation()
        loop._task = self
        try:
            awaited = self._coro.send(None) if error is None else self._coro.throw(error)
        except BaseException as ending:
            self._conclude(ending)
            if isinstance(ending, (KeyboardInterrupt, SystemExit)):
                raise
            return
        finally:
            loop._task = None
        if awaited is None:
            loop._soon(self._step, (), self._context)
        elif isinstance(awaited, Future) and awaited._loop is loop and awaited is not self:
            self._awaited = awaited
            awaited.add_done_callback(self._step, context=self._context)
            if self._cancel_due and awaited.cancel(self._cancel_message):
                self._cancel_due = False
        else:
            loop._soon(self._step, (None, RuntimeError(self._complaint(awaited))), self._context)

    def _complaint(self, awaited):
        if awaited is self:
            return f"Task cannot await on itself: {self!r}"
        if isinstance(awaited, Future):
            return f"Task {self!r} got Future {awaited!r} attached to a different loop"
        return f"Task got bad yield: {awaited!r}"

    def _conclude(self, ending):
        del self._loop._tasks[self]
        if isinstance(ending, CancelledError):
            self._cancelled_by = ending
            Future.cancel(self)
        elif not isinstance(ending, StopIteration):
            Future.set_exception(self, ending)
        elif self._cancel_due:
            Future.cancel(self, self._cancel_message)
        else:
            Future.set_result(self, ending.value)


def create_task(coro, **kwargs):
    return get_running_loop().create_task(coro, **kwargs)


def current_task(loop=None):
    return (loop or get_running_loop())._task


def all_tasks(loop=None):
    return set((loop or get_running_loop())._tasks)


async def _await(awaitable):
    return await awaitable


def ensure_future(coro_or_future, *, loop=None):
    if isinstance(coro_or_future, Future):
        if loop is not None and loop is not coro_or_future._loop:
            raise ValueError("The future belongs to a different loop than the one specified as the loop argument")
        return coro_or_future
    if not iscoroutine(coro_or_future):
        if not _library.is_awaitable(coro_or_future):
            raise TypeError("An asyncio.Future, a coroutine or an awaitable is required")
        coro_or_future = _await(coro_or_future)
    return Task(coro_or_future, loop=loop)


class _NextPass:
    def __await__(self):
        yield


_next_pass = _NextPass()


async def sleep(delay, result=None):
    if delay <= 0:
        await _next_pass
        return result
    if delay != delay:
        raise ValueError("Invalid delay: NaN (not a number)")
    loop = get_running_loop()
    alarm = Future(loop=loop)
    timer = loop.call_later(delay, wake, alarm, result)
    try:
        return await alarm
    finally:
        timer.cancel()
