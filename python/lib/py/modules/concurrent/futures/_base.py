"""What every pool shares. A new pool subclasses Executor, and supplies submit and shutdown."""
import _thread
import threading
import time
from collections import deque, namedtuple
from itertools import islice

FIRST_COMPLETED = "FIRST_COMPLETED"
FIRST_EXCEPTION = "FIRST_EXCEPTION"
ALL_COMPLETED = "ALL_COMPLETED"

# A cancelled future is over for wait and as_completed only once a worker has reached it, and notified them.
_CANCELLED = "CANCELLED", "CANCELLED_AND_NOTIFIED"

TimeoutError = TimeoutError
DoneAndNotDoneFutures = namedtuple("DoneAndNotDoneFutures", "done not_done")


class Error(Exception):
    pass


class CancelledError(Error):
    pass


class InvalidStateError(Error):
    pass


class BrokenExecutor(RuntimeError):
    pass


def log_failure(level, message, *args):
    """Logs the exception that is being handled."""
    import logging
    logging.getLogger("concurrent.futures").log(getattr(logging, level), message, *args, exc_info=True)


class Future:
    def __init__(self):
        self._condition = threading.Condition(_thread.InnerRLock())
        self._state = "PENDING"
        self._result = None
        self._exception = None
        self._callbacks = []
        self._watchers = []

    def __class_getitem__(cls, item):
        return cls

    def __repr__(self):
        with self._condition:
            state = "cancelled" if self._state in _CANCELLED else self._state.lower()
            if self._exception is not None:
                state += " raised " + type(self._exception).__name__
            elif state == "finished":
                state += " returned " + type(self._result).__name__
        return f"<{type(self).__name__} at {id(self):#x} state={state}>"

    def cancelled(self):
        with self._condition:
            return self._state in _CANCELLED

    def running(self):
        with self._condition:
            return self._state == "RUNNING"

    def done(self):
        with self._condition:
            return self._state not in ("PENDING", "RUNNING")

    def cancel(self):
        with self._condition:
            if self._state != "PENDING":
                return self._state in _CANCELLED
            self._state = "CANCELLED"
            self._condition.notify_all()
        self._call_back(self._callbacks)
        return True

    def add_done_callback(self, fn):
        with self._condition:
            if self._state in ("PENDING", "RUNNING"):
                self._callbacks.append(fn)
                return
        self._call_back([fn])

    def exception(self, timeout=None):
        with self._condition:
            if self._state in ("PENDING", "RUNNING"):
                self._condition.wait(timeout)
            if self._state == "FINISHED":
                return self._exception
            raise CancelledError() if self._state in _CANCELLED else TimeoutError()

    def result(self, timeout=None):
        if self.exception(timeout) is not None:
            raise self._exception
        return self._result

    def set_running_or_notify_cancel(self):
        with self._condition:
            if self._state == "PENDING":
                self._state = "RUNNING"
                return True
            if self._state != "CANCELLED":
                raise RuntimeError("Future in unexpected state")
            self._state = "CANCELLED_AND_NOTIFIED"
            self._announce()
            return False

    def set_result(self, result):
        self._finish(result, None)

    def set_exception(self, exception):
        self._finish(None, exception)

    def _finish(self, result, exception):
        with self._condition:
            if self._state not in ("PENDING", "RUNNING"):
                raise InvalidStateError(f"{self._state}: {self!r}")
            self._result = result
            self._exception = exception
            self._state = "FINISHED"
            self._announce()
            self._condition.notify_all()
        self._call_back(self._callbacks)

    def _announce(self):
        for watcher in self._watchers:
            watcher.add(self)

    def _call_back(self, callbacks):
        for callback in callbacks:
            try:
                callback(self)
            except Exception:
                log_failure("ERROR", "exception calling callback for %r", self)


class _Watcher:
    """Collects some futures as they end, and wakes its thread when it has enough of them, or one that failed."""

    def __init__(self, futures, enough, stop_at_failure=False):
        self.futures = futures
        self.enough = enough
        self.stop_at_failure = stop_at_failure
        self.ended = []
        self.lock = _thread.InnerLock()
        self.satisfied = threading.Event()
        for future in futures:
            with future._condition:
                future._watchers.append(self)
                if future._state in ("CANCELLED_AND_NOTIFIED", "FINISHED"):
                    self.add(future)

    def add(self, future):
        with self.lock:
            self.ended.append(future)
            if len(self.ended) >= self.enough or self.stop_at_failure and future._exception is not None:
                self.satisfied.set()

    def take(self, timeout):
        self.satisfied.wait(timeout)
        with self.lock:
            ended = self.ended
            self.ended = []
            self.satisfied.clear()
        return ended

    def close(self):
        for future in self.futures:
            with future._condition:
                future._watchers.remove(self)


def _deadline(timeout):
    return None if timeout is None else time.monotonic() + timeout


def _left(deadline):
    return None if deadline is None else deadline - time.monotonic()


def wait(fs, timeout=None, return_when=ALL_COMPLETED):
    futures = dict.fromkeys(fs)
    if not futures:
        return DoneAndNotDoneFutures(set(), set())
    if return_when not in (FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED):
        raise ValueError(f"Invalid return condition: {return_when!r}")
    watcher = _Watcher(futures, 1 if return_when == FIRST_COMPLETED else len(futures), return_when == FIRST_EXCEPTION)
    done = set(watcher.take(timeout))
    watcher.close()
    return DoneAndNotDoneFutures(done, set(futures) - done)


def as_completed(fs, timeout=None):
    deadline = _deadline(timeout)
    futures = dict.fromkeys(fs)
    watcher = _Watcher(futures, 1)
    unfinished = len(futures)
    try:
        while unfinished:
            ended = watcher.take(_left(deadline))
            if not ended:
                raise TimeoutError(f"{unfinished} (of {len(futures)}) futures unfinished")
            unfinished -= len(ended)
            yield from ended
    finally:
        watcher.close()


class Executor:
    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        self.shutdown(wait=True)
        return False

    def submit(self, fn, /, *args, **kwargs):
        raise NotImplementedError()

    def shutdown(self, wait=True, *, cancel_futures=False):
        pass

    def map(self, fn, *iterables, timeout=None, chunksize=1, buffersize=None):
        if buffersize is not None and buffersize < 1:
            raise ValueError("buffersize must be None or > 0")
        deadline = _deadline(timeout)
        unsubmitted = (self.submit(fn, *args) for args in zip(*iterables))
        futures = deque(islice(unsubmitted, buffersize))

        def result_iterator():
            try:
                while futures:
                    if buffersize:
                        futures.extend(islice(unsubmitted, 1))
                    result = futures[0].result(_left(deadline))
                    futures.popleft()
                    yield result
            finally:
                for future in futures:
                    future.cancel()

        return result_iterator()
