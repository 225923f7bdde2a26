"""A timeout cancels its task, and turns that cancellation into a TimeoutError."""
from .combine import wait
from .events import get_running_loop
from .exceptions import CancelledError
from .tasks import current_task, ensure_future


class Timeout:
    def __init__(self, when):
        self._when = when
        self._state = "created"
        self._timer = None

    def __repr__(self):
        when = f" when={self._when if self._when is None else round(self._when, 3)}" if self._state == "active" else ""
        return f"<Timeout [{self._state}]{when}>"

    def when(self):
        return self._when

    def expired(self):
        return self._state in ("expiring", "expired")

    def reschedule(self, when):
        if self._state == "created":
            raise RuntimeError("Timeout has not been entered")
        if self._state != "active":
            raise RuntimeError(f"Cannot change state of {self._state} Timeout")
        self._when = when
        self._disarm()
        if when is not None:
            loop = get_running_loop()
            self._timer = loop.call_soon(self._expire) if when <= loop.time() else loop.call_at(when, self._expire)

    def _disarm(self):
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def _expire(self):
        self._state = "expiring"
        self._task.cancel()

    async def __aenter__(self):
        if self._state != "created":
            raise RuntimeError("Timeout has already been entered")
        self._task = current_task()
        if self._task is None:
            raise RuntimeError("Timeout should be used inside a task")
        self._earlier_requests = self._task.cancelling()
        self._state = "active"
        self.reschedule(self._when)
        return self

    async def __aexit__(self, kind, error, traceback):
        self._disarm()
        if self._state != "expiring":
            self._state = "finished"
            return
        self._state = "expired"
        only_ours = self._task.uncancel() <= self._earlier_requests
        if only_ours and isinstance(error, CancelledError):
            raise TimeoutError from error


def timeout(delay):
    now = get_running_loop().time()
    return Timeout(None if delay is None else now + delay)


def timeout_at(when):
    return Timeout(when)


_limit = timeout


async def wait_for(fut, timeout):
    if timeout is None or timeout > 0:
        async with _limit(timeout):
            return await fut
    # There is no time for it even to start.
    future = ensure_future(fut)
    if not future.cancel():
        return future.result()
    await wait([future])
    try:
        return future.result()
    except CancelledError as error:
        raise TimeoutError from error
