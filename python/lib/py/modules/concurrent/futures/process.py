"""The pool of processes."""
import _thread
import os
import threading
from collections import deque
from functools import partial
from multiprocessing.context import default
from multiprocessing.pool import _chunks, _Failure, _Line, _starmap_chunk

from ._base import BrokenExecutor, Executor, Future, log_failure

_open_pools = {}


def _finish_pools():
    for pool in list(_open_pools):
        if pool._owner == os.getpid():
            pool.shutdown()


threading._register_atexit(_finish_pools)


class BrokenProcessPool(BrokenExecutor):
    pass


class _RemoteTraceback(Exception):
    pass


def _process_worker(calls, results, initializer, initargs, most_calls):
    try:
        if initializer is not None:
            initializer(*initargs)
    except BaseException:
        log_failure("CRITICAL", "Exception in initializer:")
        return
    done = 0
    while done != most_calls and (call := calls.get()) is not None:
        number, function, args, kwargs = call
        done += 1
        retires = done == most_calls and _thread.get_native_id()
        try:
            results.put((number, True, function(*args, **kwargs), retires))
        except BaseException as error:
            try:
                results.put((number, False, _Failure(error, _RemoteTraceback), retires))
            except Exception as second:
                results.put((number, False, _Failure(second, _RemoteTraceback), retires))


class ProcessPoolExecutor(Executor):
    _Broken = BrokenProcessPool

    def __init__(self, max_workers=None, mp_context=None, initializer=None, initargs=(), *, max_tasks_per_child=None):
        if max_workers is None:
            max_workers = os.cpu_count()
        if max_workers <= 0:
            raise ValueError("max_workers must be greater than 0")
        if initializer is not None and not callable(initializer):
            raise TypeError("initializer must be a callable")
        self._context = mp_context or default.get_context("spawn" if max_tasks_per_child else None)
        self._forks = self._context.get_start_method() == "fork"
        if max_tasks_per_child and self._forks:
            raise ValueError("max_tasks_per_child is incompatible with the 'fork' multiprocessing start method; "
                             "supply a different mp_context.")
        self._set_up(max_workers, initializer, initargs, max_tasks_per_child)

    def _set_up(self, max_workers, initializer, initargs, most_calls):
        self._max_workers, self._owner = max_workers, os.getpid()
        self._calls, self._results = _Line("Executor.worker()"), _Line("Executor.results()")
        self._worker_args = self._calls, self._results, initializer, initargs, most_calls
        # A call waits here, where it can be cancelled, until a worker is about to be free for it.
        self._waiting, self._sent, self._numbers = deque(), {}, iter(range(1 << 62))
        self._processes, self._manager, self._lock = {}, None, _thread.InnerRLock()
        self._shutdown = self._broken = False

    def _start_worker(self):
        worker = self._context.Process(target=_process_worker, args=self._worker_args)
        worker._obituaries = self._results.pipe
        worker.start()
        self._processes[worker.pid] = worker

    def _add_workers(self):
        # A fork is unsafe once there are threads, so those are all made first.
        needed = self._max_workers if self._forks else len(self._waiting) + len(self._sent)
        while len(self._processes) < min(needed, self._max_workers):
            self._start_worker()

    def submit(self, fn, /, *args, **kwargs):
        with self._lock:
            if self._broken:
                raise self._Broken("A child process terminated abruptly, the process pool is not usable anymore")
            if self._shutdown:
                raise RuntimeError("cannot schedule new futures after shutdown")
            future = Future()
            self._waiting.append((future, fn, args, kwargs))
            self._add_workers()
            if self._manager is None:
                self._manager = threading.Thread(target=self._manage, name="ExecutorManager")
                self._manager.start()
                _open_pools[self] = None
            has_room = len(self._sent) <= 2 * self._max_workers
        if has_room:
            self._results.put(None)
        return future

    def map(self, fn, *iterables, timeout=None, chunksize=1, buffersize=None):
        if chunksize < 1:
            raise ValueError("chunksize must be >= 1.")
        parts = super().map(partial(_starmap_chunk, fn), _chunks(zip(*iterables), chunksize), timeout=timeout, buffersize=buffersize)
        return (item for part in parts for item in part)

    def shutdown(self, wait=True, *, cancel_futures=False):
        with self._lock:
            self._shutdown = True
            for future, *_ in list(self._waiting) if cancel_futures else ():
                future.cancel()
        if self._manager is not None:
            self._results.put(None)
            if wait:
                self._manager.join()

    def _send_calls(self):
        while self._waiting and len(self._sent) <= 2 * self._max_workers:
            with self._lock:
                future, *call = self._waiting.popleft()
                if not future.set_running_or_notify_cancel():
                    continue
                number = next(self._numbers)
                self._sent[number] = future
            try:
                self._send(number, *call)
            except Exception as error:
                self._sent.pop(number).set_exception(error)

    def _send(self, number, function, args, kwargs):
        self._calls.put((number, function, args, kwargs))

    def _manage(self):
        """Gets results, the id of each worker that ends, and a None whenever there may be more to do."""
        while True:
            self._send_calls()
            with self._lock:
                if self._shutdown and not self._waiting and not self._sent:
                    break
            try:
                message = self._results.get()
            except Exception:
                self._break()
                break
            if isinstance(message, tuple):
                self._finish(*message)
            elif message in self._processes:
                self._break()
                break
        for _ in self._processes:
            self._calls.put(None)
        for worker in self._processes.values():
            worker.join()
        _open_pools.pop(self, None)

    def _finish(self, number, succeeded, outcome, retired):
        with self._lock:
            future = self._sent.pop(number)
            if retired:
                self._processes.pop(retired).join()
                self._add_workers()
        future.set_result(outcome) if succeeded else future.set_exception(outcome)

    def _break(self):
        with self._lock:
            self._broken = True
            waiting = [future for future, *_ in self._waiting if future.set_running_or_notify_cancel()]
        error = self._Broken("A process in the process pool was terminated abruptly while the future was running or pending.")
        for future in *self._sent.values(), *waiting:
            future.set_exception(error)
        for worker in self._processes.values():
            worker.terminate()
