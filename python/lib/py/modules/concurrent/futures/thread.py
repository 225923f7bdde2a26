"""The pool of threads."""
import _thread
import itertools
import os
import queue
import threading

from ._base import BrokenExecutor, Executor, Future, log_failure

_numbers = itertools.count()
_open_pools = {}
_exiting = False


def _finish_pools():
    global _exiting
    _exiting = True
    pools = list(_open_pools)
    for pool in pools:
        pool._work_queue.put(None)
    for pool in pools:
        pool._join()


threading._register_atexit(_finish_pools)


class BrokenThreadPool(BrokenExecutor):
    pass


class ThreadPoolExecutor(Executor):
    def __init__(self, max_workers=None, thread_name_prefix="", initializer=None, initargs=()):
        if max_workers is None:
            max_workers = min(32, os.cpu_count() + 4)
        if max_workers <= 0:
            raise ValueError("max_workers must be greater than 0")
        if initializer is not None and not callable(initializer):
            raise TypeError("initializer must be a callable")
        self._max_workers = max_workers
        self._thread_name_prefix = thread_name_prefix or f"ThreadPoolExecutor-{next(_numbers)}"
        self._initializer = initializer
        self._initargs = initargs
        # It holds (future, function, args, kwargs), and then a None that each worker passes on to the next.
        self._work_queue = queue.SimpleQueue()
        self._idle = threading.Semaphore(0)
        self._threads = []
        self._lock = _thread.InnerLock()
        self._shutdown = False
        self._broken = False

    def submit(self, fn, /, *args, **kwargs):
        with self._lock:
            if self._broken:
                raise BrokenThreadPool(self._broken)
            if self._shutdown or _exiting:
                raise RuntimeError("cannot schedule new futures after " + ("shutdown" if self._shutdown else "interpreter shutdown"))
            future = Future()
            self._work_queue.put((future, fn, args, kwargs))
            if not self._idle.acquire(blocking=False) and len(self._threads) < self._max_workers:
                worker = threading.Thread(target=self._work, name=f"{self._thread_name_prefix}_{len(self._threads)}")
                worker.start()
                self._threads.append(worker)
                _open_pools[self] = None
            return future

    def shutdown(self, wait=True, *, cancel_futures=False):
        with self._lock:
            self._shutdown = True
            if cancel_futures:
                for future in self._drain():
                    future.cancel()
            self._work_queue.put(None)
        if wait:
            self._join()

    def _join(self):
        for worker in self._threads:
            worker.join()
        _open_pools.pop(self, None)

    def _drain(self):
        """Takes the waiting jobs out of the queue, and yields their futures."""
        while True:
            try:
                job = self._work_queue.get_nowait()
            except queue.Empty:
                return
            if job is not None:
                yield job[0]

    def _work(self):
        if self._initializer is not None and not self._initialize():
            return
        while True:
            try:
                job = self._work_queue.get_nowait()
            except queue.Empty:
                job = False
            if job is False:
                self._idle.release()
                job = self._work_queue.get()
            if job is None:
                self._work_queue.put(None)
                return
            self._run(*job)

    def _run(self, future, fn, args, kwargs):
        if not future.set_running_or_notify_cancel():
            return
        try:
            result = fn(*args, **kwargs)
        except BaseException as error:
            future.set_exception(error)
        else:
            future.set_result(result)

    def _initialize(self):
        try:
            self._initializer(*self._initargs)
            return True
        except BaseException:
            log_failure("CRITICAL", "Exception in initializer:")
        with self._lock:
            self._broken = "A thread initializer failed, the thread pool is not usable anymore"
            for future in self._drain():
                if future.set_running_or_notify_cancel():
                    future.set_exception(BrokenThreadPool(self._broken))
            self._work_queue.put(None)
        return False
