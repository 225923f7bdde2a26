"""Running a coroutine from ordinary code."""
import signal
import threading
from contextvars import copy_context

from .combine import gather
from .events import new_event_loop, set_event_loop, this_thread
from .exceptions import CancelledError
from .tasks import iscoroutine


class Runner:
    def __init__(self, *, debug=None, loop_factory=None):
        self._debug = debug
        self._loop_factory = loop_factory
        self._loop = None
        self._closed = False

    def __enter__(self):
        self.get_loop()
        return self

    def __exit__(self, kind, error, traceback):
        self.close()

    def get_loop(self):
        if self._closed:
            raise RuntimeError("Runner is closed")
        if self._loop is None:
            self._loop = (self._loop_factory or new_event_loop)()
            self._loop.set_debug(self._debug)
            self._context = copy_context()
            if self._loop_factory is None:
                set_event_loop(self._loop)
        return self._loop

    def run(self, coro, *, context=None):
        if not iscoroutine(coro):
            raise ValueError(f"a coroutine was expected, got {coro!r}")
        if this_thread.running is not None:
            raise RuntimeError("Runner.run() cannot be called from a running event loop")
        loop = self.get_loop()
        task = loop.create_task(coro, context=self._context if context is None else context)
        interrupted = False

        def interrupt(number, frame):
            # The first Ctrl+C cancels the task, so that it can clean up.
            nonlocal interrupted
            if interrupted or task.done():
                raise KeyboardInterrupt()
            interrupted = True
            task.cancel()
            loop._selector.wake()

        if threading.current_thread() is threading.main_thread() and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, interrupt)
        try:
            return loop.run_until_complete(task)
        except CancelledError:
            if interrupted and task.uncancel() == 0:
                raise KeyboardInterrupt()
            raise
        finally:
            if signal.getsignal(signal.SIGINT) is interrupt:
                signal.signal(signal.SIGINT, signal.default_int_handler)

    def close(self):
        loop = self._loop
        if loop is None or self._closed:
            return
        self._closed = True
        try:
            _cancel_remaining(loop)
            loop.run_until_complete(loop.shutdown_asyncgens())
            loop.run_until_complete(loop.shutdown_default_executor())
        finally:
            if self._loop_factory is None:
                set_event_loop(None)
            loop.close()


def _cancel_remaining(loop):
    tasks = list(loop._tasks)
    if not tasks:
        return
    for task in tasks:
        task.cancel()
    outcomes = loop.run_until_complete(gather(*tasks, return_exceptions=True))
    for task, outcome in zip(tasks, outcomes):
        if not task.cancelled() and task.exception() is not None:
            message = "unhandled exception during asyncio.run() shutdown"
            loop.call_exception_handler({"message": message, "exception": outcome, "task": task})


def run(main, *, debug=None, loop_factory=None):
    if this_thread.running is not None:
        raise RuntimeError("asyncio.run() cannot be called from a running event loop")
    with Runner(debug=debug, loop_factory=loop_factory) as runner:
        return runner.run(main)
