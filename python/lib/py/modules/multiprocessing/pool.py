"""Pools of processes, and of threads with the same methods.

Workers take (number, function, args, kwargs) from one pipe, and put (number, succeeded,
outcome) into another, from which a thread of the parent's passes each on to whoever waits.
"""

import _library
import _multiprocessing
import _thread
import os
import threading
from itertools import islice
from queue import SimpleQueue

from . import process
from .context import TimeoutError, default

__all__ = ["Pool", "ThreadPool"]


class RemoteTraceback(Exception):
    pass


class MaybeEncodingError(Exception):
    def __str__(self):
        return f"Error sending result: '{self.args[1]}'. Reason: '{self.args[0]}'"


class _Line:
    """A pipe with the methods of a queue."""

    def __init__(self, waiting_call):
        self.pipe = _multiprocessing.Pipe()
        _thread.name_after(self.pipe, None, waiting_call)

    def put(self, item):
        self.pipe.send(_multiprocessing.dump(item))

    def get(self):
        return _multiprocessing.load(self.pipe.receive())


class _Failure:
    """An exception on its way to another process, where its traceback, as text, becomes its cause."""

    def __init__(self, error, cause_type):
        self._parts = error, cause_type, f'\n"""\n{_library.report(error)}"""'

    def __reduce__(self):
        return _with_cause, self._parts


def _with_cause(error, cause_type, text):
    error.__cause__ = cause_type(text)
    return error


def worker(tasks, results, initializer, initargs, most_tasks):
    if initializer is not None:
        initializer(*initargs)
    done = 0
    while done != most_tasks and (task := tasks.get()) is not None:
        number, function, args, kwargs = task
        try:
            succeeded, outcome = True, function(*args, **kwargs)
        except Exception as error:
            succeeded, outcome = False, _Failure(error, RemoteTraceback) if isinstance(results, _Line) else error
        try:
            results.put((number, succeeded, outcome))
        except Exception as error:
            results.put((number, False, MaybeEncodingError(repr(error), repr(outcome))))
        done += 1


def _map_chunk(function, chunk):
    return list(map(function, chunk))


def _starmap_chunk(function, chunk):
    return [function(*args) for args in chunk]


def _chunks(iterable, size):
    items = iter(iterable)
    while chunk := tuple(islice(items, size)):
        yield chunk


class ApplyResult:
    def __init__(self, callback, error_callback):
        self._callback, self._error_callback = callback, error_callback
        self._ready = threading.Event()

    def __class_getitem__(cls, item):
        return cls

    def _set(self, succeeded, outcome):
        self._succeeded, self._outcome = succeeded, outcome
        callback = self._callback if succeeded else self._error_callback
        if callback:
            callback(outcome)
        self._ready.set()

    def ready(self):
        return self._ready.is_set()

    def successful(self):
        if not self.ready():
            raise ValueError(f"{self!r} not ready")
        return self._succeeded

    def wait(self, timeout=None):
        self._ready.wait(timeout)

    def get(self, timeout=None):
        if not self._ready.wait(timeout):
            raise TimeoutError
        if not self._succeeded:
            raise self._outcome
        return self._outcome


AsyncResult = ApplyResult


class MapResult(ApplyResult):
    """Is ready once every chunk is, and then has the first failure, if there was one."""

    def __init__(self, chunks, callback, error_callback):
        ApplyResult.__init__(self, callback, error_callback)
        self._parts, self._left, self._failure = [None] * chunks, chunks, None
        self._lock = _thread.InnerLock()
        if not chunks:
            self._succeeded, self._outcome = True, []
            self._ready.set()

    def _set_part(self, index, succeeded, outcome):
        with self._lock:
            self._parts[index] = outcome
            if not succeeded and self._failure is None:
                self._failure = outcome
            self._left -= 1
            if self._left:
                return
        if self._failure is None:
            self._set(True, [item for part in self._parts for item in part])
        else:
            self._set(False, self._failure)


class IMapIterator:
    def __init__(self):
        self._changed = threading.Condition(_thread.InnerLock())
        self._parts, self._arrived, self._next, self._total = {}, 0, 0, None
        self._chunk = iter(())

    def __iter__(self):
        return self

    def _place_of(self, index):
        return index

    def _set_part(self, index, succeeded, outcome):
        with self._changed:
            self._parts[self._place_of(index)] = succeeded, outcome
            self._arrived += 1
            self._changed.notify()

    def _set_total(self, total):
        with self._changed:
            self._total = total
            self._changed.notify()

    def next(self, timeout=None):
        for item in self._chunk:
            return item
        with self._changed:
            if not self._changed.wait_for(lambda: self._next in self._parts or self._next == self._total, timeout):
                raise TimeoutError
            if self._next == self._total:
                raise StopIteration
            succeeded, outcome = self._parts.pop(self._next)
            self._next += 1
        if not succeeded:
            raise outcome
        self._chunk = iter(outcome)
        return next(self._chunk)

    __next__ = next


class IMapUnorderedIterator(IMapIterator):
    def _place_of(self, index):
        return self._arrived


class Pool:
    def __init__(self, processes=None, initializer=None, initargs=(), maxtasksperchild=None, context=None):
        if processes is None:
            processes = os.cpu_count()
        if processes < 1:
            raise ValueError("Number of processes must be at least 1")
        if maxtasksperchild is not None and (not isinstance(maxtasksperchild, int) or maxtasksperchild <= 0):
            raise ValueError("maxtasksperchild must be a positive int or None")
        if initializer is not None and not callable(initializer):
            raise TypeError("initializer must be a callable")
        self._processes, self._context, self._state = processes, context or default.get_context(), "RUN"
        self._tasks, self._results = self._make_lines()
        self._worker_args = self._tasks, self._results, initializer, initargs, maxtasksperchild
        self._pool, self._receivers, self._numbers = [], {}, iter(range(1 << 62))
        self._lock = _thread.InnerRLock()
        self._feeders = 0  # threads that still take tasks from the iterable of an imap
        for _ in range(processes):
            self._add_worker()
        self._collector = threading.Thread(target=self._collect, name="PoolResults", daemon=True)
        self._collector.start()
        process._closers[self.terminate] = None

    def __repr__(self):
        return f"<{type(self).__module__}.{type(self).__name__} state={self._state} pool_size={self._processes}>"

    def __reduce__(self):
        raise NotImplementedError("pool objects cannot be passed between processes or pickled")

    def __enter__(self):
        self._check_running()
        return self

    def __exit__(self, *exception):
        self.terminate()

    def _make_lines(self):
        return _Line("Pool.worker()"), _Line("Pool.results()")

    def _add_worker(self):
        child = self._context.Process(target=worker, args=self._worker_args, daemon=True)
        child.name, child._obituaries = child.name.replace("Process", "PoolWorker"), self._results.pipe
        child.start()
        self._pool.append(child)

    def _check_running(self):
        if self._state != "RUN":
            raise ValueError("Pool not running")

    def _is_over(self):
        return self._state == "TERMINATE" or self._state == "CLOSE" and not self._receivers and not self._feeders

    def _collect(self):
        """Passes results on, and replaces each worker that ends, until there is nothing left to do."""
        while not self._is_over():
            message = self._results.get()
            if isinstance(message, tuple):
                receiver, *index = self._receivers[message[0]]
                receiver(*index, *message[1:])
                del self._receivers[message[0]]
            elif message is not None:
                with self._lock:
                    self._pool = [worker for worker in self._pool if worker.pid != message]
                    if not self._is_over():
                        self._add_worker()
        if self._state != "TERMINATE":
            self._dismiss()

    def _dismiss(self):
        for _ in self._pool:
            self._tasks.put(None)

    def _submit(self, receiver, function, args, kwargs):
        number = next(self._numbers)
        self._receivers[number] = receiver
        try:
            self._tasks.put((number, function, args, kwargs))
        except Exception as error:
            del self._receivers[number]
            receiver[0](*receiver[1:], False, error)

    def apply_async(self, func, args=(), kwds={}, callback=None, error_callback=None):
        self._check_running()
        result = ApplyResult(callback, error_callback)
        self._submit((result._set,), func, args, kwds)
        return result

    def apply(self, func, args=(), kwds={}):
        return self.apply_async(func, args, kwds).get()

    def _map_async(self, mapper, func, iterable, chunksize, callback=None, error_callback=None):
        self._check_running()
        items = list(iterable)
        chunks = list(_chunks(items, chunksize or -(-len(items) // (4 * self._processes))))
        result = MapResult(len(chunks), callback, error_callback)
        for index, chunk in enumerate(chunks):
            self._submit((result._set_part, index), mapper, (func, chunk), {})
        return result

    def map_async(self, func, iterable, chunksize=None, callback=None, error_callback=None):
        return self._map_async(_map_chunk, func, iterable, chunksize, callback, error_callback)

    def starmap_async(self, func, iterable, chunksize=None, callback=None, error_callback=None):
        return self._map_async(_starmap_chunk, func, iterable, chunksize, callback, error_callback)

    def map(self, func, iterable, chunksize=None):
        return self._map_async(_map_chunk, func, iterable, chunksize).get()

    def starmap(self, func, iterable, chunksize=None):
        return self._map_async(_starmap_chunk, func, iterable, chunksize).get()

    def _imap(self, result, func, iterable, chunksize):
        self._check_running()
        if chunksize < 1:
            raise ValueError(f"Chunksize must be 1+, not {chunksize!r}")
        with self._lock:
            self._feeders += 1
        threading.Thread(target=self._feed, args=(result, func, _chunks(iterable, chunksize)), name="PoolTasks", daemon=True).start()
        return result

    def _feed(self, result, func, chunks):
        total = 0
        try:
            for chunk in chunks:
                self._submit((result._set_part, total), _map_chunk, (func, chunk), {})
                total += 1
                self._await_room()
                if self._state == "TERMINATE":
                    break
        except Exception as error:
            result._set_part(total, False, error)
            total += 1
        result._set_total(total)
        with self._lock:
            self._feeders -= 1
        self._results.put(None)

    def _await_room(self):
        self._tasks.pipe.drain()

    def imap(self, func, iterable, chunksize=1):
        return self._imap(IMapIterator(), func, iterable, chunksize)

    def imap_unordered(self, func, iterable, chunksize=1):
        return self._imap(IMapUnorderedIterator(), func, iterable, chunksize)

    def close(self):
        if self._state == "RUN":
            self._state = "CLOSE"
            self._results.put(None)

    def terminate(self):
        with self._lock:
            self._state = "TERMINATE"
        process._closers.pop(self.terminate, None)
        self._results.put(None)
        self._stop_workers()
        if threading.current_thread() is not self._collector:
            self._collector.join()

    def _stop_workers(self):
        for worker in self._pool:
            worker.terminate()
        for worker in self._pool:
            worker.join()

    def join(self):
        if self._state == "RUN":
            raise ValueError("Pool is still running")
        self._collector.join()
        for worker in self._pool:
            worker.join()


class ThreadPool(Pool):
    def __init__(self, processes=None, initializer=None, initargs=()):
        Pool.__init__(self, processes, initializer, initargs)

    def _make_lines(self):
        return SimpleQueue(), SimpleQueue()

    def _add_worker(self):
        thread = threading.Thread(target=worker, args=self._worker_args, daemon=True)
        thread.start()
        self._pool.append(thread)

    def _await_room(self):
        pass

    def _stop_workers(self):
        # A thread cannot be stopped, so it finishes the task that it has.
        self._tasks._items.clear()
        self._dismiss()
