"""Waiting for several futures at once."""
import sys

from .events import get_event_loop, get_running_loop
from .exceptions import CancelledError
from .futures import Future, copy_outcome, wake
from .queues import Queue
from .tasks import ensure_future, iscoroutine

FIRST_COMPLETED = "FIRST_COMPLETED"
FIRST_EXCEPTION = "FIRST_EXCEPTION"
ALL_COMPLETED = "ALL_COMPLETED"


def _error_of(future):
    return future._cancellation() if future.cancelled() else future.exception()


class _GatheringFuture(Future):
    def __init__(self, children, return_exceptions):
        super().__init__(loop=children[0]._loop)
        self._children = children
        self._distinct = dict.fromkeys(children)
        self._unfinished = len(self._distinct)
        self._return_exceptions = return_exceptions
        self._cancel_requested = False
        for child in self._distinct:
            child.add_done_callback(self._child_ended)

    def cancel(self, msg=None):
        if self.done() or not any([child.cancel(msg) for child in self._distinct]):
            return False
        self._cancel_requested = True
        self._cancel_message = msg
        return True

    def _child_ended(self, child):
        self._unfinished -= 1
        error = _error_of(child)
        if self._state != "pending":
            return
        if error is not None and not self._return_exceptions:
            self.set_exception(error)
        elif self._unfinished:
            return
        elif self._cancel_requested:
            self.set_exception(self._cancellation())
        else:
            self.set_result([self._outcome(child) for child in self._children])

    @staticmethod
    def _outcome(child):
        if child._state == "cancelled":
            return CancelledError(child._cancel_message or "")
        return child._result if child._exception is None else child._exception


def gather(*coros_or_futures, return_exceptions=False):
    if not coros_or_futures:
        nothing = get_event_loop().create_future()
        nothing.set_result([])
        return nothing
    futures = {}
    loop = None
    for awaitable in coros_or_futures:
        if awaitable not in futures:
            futures[awaitable] = ensure_future(awaitable, loop=loop)
            loop = futures[awaitable]._loop
    return _GatheringFuture([futures[awaitable] for awaitable in coros_or_futures], return_exceptions)


def shield(arg):
    inner = ensure_future(arg)
    if inner.done():
        return inner
    outer = Future(loop=inner._loop)

    def deliver(_):
        if not outer.cancelled():
            copy_outcome(inner, outer)

    inner.add_done_callback(deliver)
    return outer


def _distinct(awaitables, complaint):
    if isinstance(awaitables, Future) or iscoroutine(awaitables):
        raise TypeError(f"{complaint} of futures, not {type(awaitables).__name__}")
    return dict.fromkeys(awaitables)


async def wait(fs, *, timeout=None, return_when=ALL_COMPLETED):
    futures = _distinct(fs, "expect a list")
    if not futures:
        raise ValueError("Set of Tasks/Futures is empty.")
    if return_when not in (FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED):
        raise ValueError(f"Invalid return_when value: {return_when}")
    if sys.version_info >= (3, 11) and any(map(iscoroutine, futures)):
        raise TypeError("Passing coroutines is forbidden, use tasks explicitly.")
    futures = [ensure_future(future) for future in futures]
    loop = get_running_loop()
    satisfied = loop.create_future()
    timer = None if timeout is None else loop.call_later(timeout, wake, satisfied)
    unfinished = len(futures)

    def count(future):
        nonlocal unfinished
        unfinished -= 1
        if not unfinished or return_when == FIRST_COMPLETED or return_when == FIRST_EXCEPTION and future._exception is not None:
            wake(satisfied)

    for future in futures:
        future.add_done_callback(count)
    try:
        await satisfied
    finally:
        if timer is not None:
            timer.cancel()
        for future in futures:
            future.remove_done_callback(count)
    return {future for future in futures if future.done()}, {future for future in futures if not future.done()}


class as_completed:
    """With `for` it gives coroutines for the results, and with `async for` the futures themselves."""

    def __init__(self, fs, *, timeout=None):
        awaitables = _distinct(fs, "expect an iterable")
        loop = get_event_loop()
        self._running = {ensure_future(awaitable, loop=loop): None for awaitable in awaitables}
        self._unclaimed = len(self._running)
        self._ended = Queue()  # a None for each future that was too late
        for future in self._running:
            future.add_done_callback(self._collect)
        self._timer = loop.call_later(timeout, self._expire) if timeout is not None and self._running else None

    def _collect(self, future):
        if future in self._running:
            del self._running[future]
            self._ended.put_nowait(future)
        if not self._running and self._timer is not None:
            self._timer.cancel()

    def _expire(self):
        for _ in self._running:
            self._ended.put_nowait(None)
        self._running.clear()

    async def _next_future(self):
        future = await self._ended.get()
        if future is None:
            raise TimeoutError
        return future

    async def _next_result(self):
        return (await self._next_future()).result()

    def __iter__(self):
        return self

    def __aiter__(self):
        return self

    def __next__(self):
        if not self._unclaimed:
            raise StopIteration
        self._unclaimed -= 1
        return self._next_result()

    async def __anext__(self):
        if not self._unclaimed:
            raise StopAsyncIteration
        self._unclaimed -= 1
        return await self._next_future()
