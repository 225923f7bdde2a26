"""A result that a loop will have later."""
from contextvars import copy_context

from .events import get_event_loop
from .exceptions import CancelledError, InvalidStateError


class Future:
    _state = "pending"
    _result = None
    _exception = None
    _cancel_message = None
    _cancelled_by = None  # the exception that ended a task, until somebody gets it

    def __init__(self, *, loop=None):
        self._loop = loop or get_event_loop()
        self._callbacks = []

    def __class_getitem__(cls, item):
        return cls

    def __repr__(self):
        return f"<{type(self).__name__} {self._state}{self._details()}>"

    def _details(self):
        if self._callbacks:
            names = [_describe(callback) for callback, _ in self._callbacks]
            if len(names) > 2:
                names[1:-1] = [f"<{len(names) - 2} more>"]
            return f" cb=[{', '.join(names)}]"
        if self._state != "finished":
            return ""
        if self._exception is not None:
            return f" exception={self._exception!r}"
        result = repr(self._result)
        return " result=" + (result if len(result) <= 30 else result[:13] + "..." + result[-14:])

    def __await__(self):
        if self._state == "pending":
            yield self
        return self.result()

    __iter__ = __await__

    def get_loop(self):
        return self._loop

    def done(self):
        return self._state != "pending"

    def cancelled(self):
        return self._state == "cancelled"

    def result(self):
        if self._state != "finished":
            raise self._cancellation() if self._state == "cancelled" else InvalidStateError("Result is not set.")
        if self._exception is not None:
            raise self.exception()
        return self._result

    def exception(self):
        if self._state != "finished":
            raise self._cancellation() if self._state == "cancelled" else InvalidStateError("Exception is not set.")
        if self._exception is not None:
            self._loop._unretrieved.pop(self, None)
        return self._exception

    def _cancellation(self):
        error = self._cancelled_by
        self._cancelled_by = None
        return error or (CancelledError() if self._cancel_message is None else CancelledError(self._cancel_message))

    def cancel(self, msg=None):
        if self._state != "pending":
            self._loop._unretrieved.pop(self, None)
            return False
        self._cancel_message = msg
        self._end("cancelled")
        return True

    def set_result(self, result, /):
        if self._state != "pending":
            raise InvalidStateError("invalid state")
        self._result = result
        self._end("finished")

    def set_exception(self, exception, /):
        if self._state != "pending":
            raise InvalidStateError("invalid state")
        if isinstance(exception, type):
            exception = exception()
        if not isinstance(exception, BaseException):
            raise TypeError("invalid exception object")
        if isinstance(exception, StopIteration):
            cause = exception
            exception = RuntimeError("StopIteration interacts badly with generators and cannot be raised into a Future")
            exception.__cause__ = cause
        self._exception = exception
        self._loop._unretrieved[self] = None
        self._end("finished")

    def _end(self, state):
        self._state = state
        for callback, context in self._callbacks:
            self._loop._soon(callback, (self,), context)
        self._callbacks = []

    def add_done_callback(self, fn, /, *, context=None):
        if context is None:
            context = copy_context()
        if self._state == "pending":
            self._callbacks.append((fn, context))
        else:
            self._loop._soon(fn, (self,), context)

    def remove_done_callback(self, fn, /):
        before = len(self._callbacks)
        self._callbacks = [entry for entry in self._callbacks if entry[0] != fn]
        return before - len(self._callbacks)


def _describe(callback):
    name = getattr(callback, "__qualname__", None) or repr(callback)
    if name == "Task._step":
        return "Task.task_wakeup()"
    function = getattr(callback, "__func__", callback)
    if type(function).__name__ != "function":
        return f"{name}()"
    return f"{name}() at {function.__code__.co_filename}:{function.__code__.co_firstlineno}"


def isfuture(obj):
    return isinstance(obj, Future)


def wake(future, result=None):
    """Ends a future that somebody waits on, unless the wait is already over."""
    if future._state == "pending":
        future.set_result(result)


def copy_outcome(source, target):
    if source.cancelled():
        target.cancel()
    elif source.exception() is not None:
        target.set_exception(source.exception())
    else:
        target.set_result(source.result())
