"""The event loop. Each pass polls, which releases the GIL, and then makes the calls that are ready."""
import _thread
import contextvars
import heapq
import sys
import time

import _library

from .events import Handle, TimerHandle, describe_call, this_thread
from .futures import Future
from .tasks import Task, ensure_future, iscoroutine
from .threads import wrap_future

_LONGEST_POLL = 24 * 3600

# CPython's loop does more than this one. These make up the difference, in turns of the countdown, as timed on 3.13.
_PASS_COST = 25
_CALL_COST = 17
_TIMER_COST = 50


def _logger():
    import logging
    return logging.getLogger("asyncio")


class EventLoop:
    slow_callback_duration = 0.1

    def __init__(self):
        if "logging" in sys.modules:
            _logger().debug("Using selector: EpollSelector")
        self._selector = _thread.Selector()
        self._ready = []
        self._timers = []  # a heap of (time, serial number, handle)
        self._timers_made = 0
        self._tasks = {}  # those that have not ended, oldest first
        self._task = None
        self._unretrieved = {}  # futures whose exception nobody has asked for
        self._executor = None
        self._exception_handler = None
        self._running = self._stopping = self._closed = self._debug = False

    def __repr__(self):
        return f"<_UnixSelectorEventLoop running={self._running} closed={self._closed} debug={self._debug}>"

    def time(self):
        return time.monotonic()

    def is_running(self):
        return self._running

    def is_closed(self):
        return self._closed

    def get_debug(self):
        return self._debug

    def set_debug(self, enabled):
        self._debug = bool(enabled)

    def create_future(self):
        return Future(loop=self)

    def create_task(self, coro, **kwargs):
        return Task(coro, loop=self, **kwargs)

    def _check_open(self):
        if self._closed:
            raise RuntimeError("Event loop is closed")

    def _check_caller(self):
        self._check_open()
        if self._debug and self._running and this_thread.running is not self:
            raise RuntimeError("Non-thread-safe operation invoked on an event loop other than the current one")

    def _soon(self, callback, args, context):
        if self._closed or self._debug:
            self._check_caller()
        handle = Handle(callback, args, context)
        self._ready.append(handle)
        return handle

    def call_soon(self, callback, *args, context=None):
        return self._soon(callback, args, contextvars.copy_context() if context is None else context)

    def call_soon_threadsafe(self, callback, *args, context=None):
        self._check_open()
        handle = Handle(callback, args, contextvars.copy_context() if context is None else context)
        self._ready.append(handle)
        self._selector.wake()
        return handle

    def call_later(self, delay, callback, *args, context=None):
        if delay is None:
            raise TypeError("delay must not be None")
        return self.call_at(time.monotonic() + delay, callback, *args, context=context)

    def call_at(self, when, callback, *args, context=None):
        if when is None:
            raise TypeError("when cannot be None")
        self._check_caller()
        handle = TimerHandle(callback, args, contextvars.copy_context() if context is None else context)
        handle._when = when
        _library.spend(_TIMER_COST)
        self._timers_made += 1
        heapq.heappush(self._timers, (when, self._timers_made, handle))
        return handle

    def _pass(self):
        ready = self._ready
        timers = self._timers
        _library.spend(_PASS_COST)
        while timers and timers[0][2]._cancelled:
            heapq.heappop(timers)
        if ready or self._stopping:
            self._selector.poll(0)
        elif timers:
            self._selector.poll(min(max(timers[0][0] - time.monotonic(), 0), _LONGEST_POLL))
        else:
            self._selector.poll(None)
        if timers:
            now = time.monotonic()
            while timers and timers[0][0] <= now:
                ready.append(heapq.heappop(timers)[2])
        # Other threads may append meanwhile, so the list stays the same one.
        made = 0
        try:
            for handle in ready[:]:
                made += 1
                if not handle._cancelled:
                    self._time(handle) if self._debug else self._call(handle)
        finally:
            del ready[:made]

    def _time(self, handle):
        owner = getattr(handle._callback, "__self__", None)
        start = time.monotonic()
        self._call(handle)
        taken = time.monotonic() - start
        if taken >= self.slow_callback_duration:
            _logger().warning("Executing %r took %.3f seconds", owner if isinstance(owner, Task) else handle, taken)

    def _call(self, handle):
        _library.spend(_CALL_COST)
        thread = contextvars._thread
        outer = thread.context
        thread.context = handle._context
        try:
            handle._callback(*handle._args)
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:
            message = "Exception in callback " + describe_call(handle._callback, handle._args or ())
            self.call_exception_handler({"message": message, "exception": error, "handle": handle})
        finally:
            thread.context = outer

    def _check_idle(self):
        self._check_open()
        if self._running:
            raise RuntimeError("This event loop is already running")
        if this_thread.running is not None:
            raise RuntimeError("Cannot run the event loop while another loop is running")

    def run_forever(self):
        self._check_idle()
        self._running = True
        this_thread.running = self
        try:
            self._pass()
            while not self._stopping:
                self._pass()
        finally:
            self._running = self._stopping = False
            this_thread.running = None

    def run_until_complete(self, future):
        self._check_idle()
        future = ensure_future(future, loop=self)
        future.add_done_callback(self._stop_after)
        try:
            self.run_forever()
        finally:
            future.remove_done_callback(self._stop_after)
            self._unretrieved.pop(future, None)
        if not future.done():
            raise RuntimeError("Event loop stopped before Future completed.")
        return future.result()

    def _stop_after(self, future):
        # These two have ended the run already, and must not end the next one too.
        if not isinstance(future._exception, (KeyboardInterrupt, SystemExit)):
            self.stop()

    def stop(self):
        self._stopping = True

    def close(self):
        if self._running:
            raise RuntimeError("Cannot close a running event loop")
        if self._debug and not self._closed:
            _logger().debug("Close %r", self)
        # CPython reports these when it frees them.
        for future in list(self._unretrieved):
            message = type(future).__name__ + " exception was never retrieved"
            self.call_exception_handler({"message": message, "exception": future.exception(), "future": future})
        self._closed = True
        self._ready.clear()
        self._timers.clear()
        if self._executor is not None:
            self._executor.shutdown(wait=False)
            self._executor = None

    def run_in_executor(self, executor, func, *args):
        self._check_open()
        if executor is None:
            if self._executor is None:
                from concurrent.futures import ThreadPoolExecutor
                self._executor = ThreadPoolExecutor(thread_name_prefix="asyncio")
            executor = self._executor
        return wrap_future(executor.submit(func, *args), loop=self)

    def set_default_executor(self, executor):
        from concurrent.futures import ThreadPoolExecutor
        if not isinstance(executor, ThreadPoolExecutor):
            raise TypeError("executor must be ThreadPoolExecutor instance")
        self._executor = executor

    async def shutdown_default_executor(self, timeout=None):
        if timeout is not None:
            _library.refuse("shutdown_default_executor(timeout)")
        if self._executor is None:
            return
        import threading
        # The workers may still need the loop, so another thread waits for them.
        finished = self.create_future()

        def _do_shutdown():
            self._executor.shutdown()
            self.call_soon_threadsafe(finished.set_result, None)

        thread = threading.Thread(target=_do_shutdown)
        thread.start()
        await finished
        thread.join()

    async def shutdown_asyncgens(self):
        """Does nothing: as with any generator here, one that is abandoned is never closed."""

    def add_signal_handler(self, sig, callback, *args):
        import signal
        if iscoroutine(callback):
            raise TypeError("coroutines cannot be used with add_signal_handler()")
        signal.signal(sig, lambda number, frame: self.call_soon_threadsafe(callback, *args))

    def remove_signal_handler(self, sig):
        import signal
        default = signal.default_int_handler if sig == signal.SIGINT else signal.SIG_DFL
        return signal.signal(sig, default) != default

    def get_exception_handler(self):
        return self._exception_handler

    def set_exception_handler(self, handler):
        if handler is not None and not callable(handler):
            raise TypeError(f"A callable object or None is expected, got {handler!r}")
        self._exception_handler = handler

    def default_exception_handler(self, context):
        lines = [context.get("message") or "Unhandled exception in event loop"]
        lines += [f"{key}: {context[key]!r}" for key in sorted(context) if key not in ("message", "exception")]
        _logger().error("\n".join(lines), exc_info=context.get("exception"))

    def call_exception_handler(self, context):
        if self._exception_handler is None:
            self.default_exception_handler(context)
            return
        try:
            self._exception_handler(self, context)
        except Exception as error:
            self.default_exception_handler({"message": "Unhandled error in exception handler", "exception": error, "context": context})
