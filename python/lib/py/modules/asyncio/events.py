"""Scheduled calls, and each thread's loop."""
import sys
import threading


class _PerThread(threading.local):
    running = None
    chosen = None
    has_chosen = False


this_thread = _PerThread()


def get_running_loop():
    loop = this_thread.running
    if loop is None:
        raise RuntimeError("no running event loop")
    return loop


def get_event_loop():
    loop = this_thread.running or this_thread.chosen
    if loop is not None:
        return loop
    thread = threading.current_thread()
    if this_thread.has_chosen or thread is not threading.main_thread() or sys.version_info >= (3, 14):
        raise RuntimeError(f"There is no current event loop in thread {thread.name!r}.")
    if sys.version_info >= (3, 12):
        import warnings
        warnings.warn("There is no current event loop", DeprecationWarning)
    set_event_loop(new_event_loop())
    return this_thread.chosen


def set_event_loop(loop):
    this_thread.chosen = loop
    this_thread.has_chosen = True


def new_event_loop():
    from .loop import EventLoop
    return EventLoop()


def describe_call(callback, args):
    name = getattr(callback, "__qualname__", None) or repr(callback)
    return f"{name}({', '.join(map(repr, args))})"


class Handle:
    _cancelled = False

    def __init__(self, callback, args, context):
        self._callback = callback
        self._args = args
        self._context = context

    def __repr__(self):
        return f"<{type(self).__name__} {'cancelled' if self._cancelled else describe_call(self._callback, self._args)}>"

    def cancel(self):
        self._cancelled = True
        self._callback = self._args = None

    def cancelled(self):
        return self._cancelled

    def get_context(self):
        return self._context


class TimerHandle(Handle):
    def when(self):
        return self._when
