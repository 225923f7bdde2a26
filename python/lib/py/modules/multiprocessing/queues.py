"""Queues between processes. CPython's Queue pickles and writes in a thread of its own; this one does so at once."""

import _thread
from _multiprocessing import Memory, Pipe, dump, load, share
from queue import Empty, Full

from . import process
from .synchronize import BoundedSemaphore, _Inherited, _shared_condition


class SimpleQueue(_Inherited):
    def __init__(self, capacity=0):
        self._pipe, self._gauge, self._closed = Pipe(), share(_thread.Gauge(capacity)), False
        _thread.name_after(self._pipe, self, ".get()")

    def __class_getitem__(cls, item):
        return cls

    def _check_open(self):
        if self._closed:
            raise ValueError(f"Queue {self!r} is closed")

    def _send(self, message):
        self._pipe.send(message)
        self._gauge.set(self._pipe.size())

    def _receive(self, timeout):
        message = self._pipe.receive(timeout)
        if message is None:
            raise Empty
        self._gauge.set(self._pipe.size())
        return message

    def put(self, obj):
        self._send(dump(obj))
        self._pipe.drain()

    def get(self):
        return load(self._receive(None))

    def empty(self):
        return not self._pipe.size()

    def close(self):
        self._closed = True


class Queue(SimpleQueue):
    def __init__(self, maxsize=0):
        SimpleQueue.__init__(self, maxsize)
        self._room = BoundedSemaphore(maxsize) if maxsize > 0 else None
        self._drains = True
        if self._room:
            _thread.name_after(self._room._cond._waiters, self, ".put()")

    def put(self, obj, block=True, timeout=None):
        self._check_open()
        if self._room and not self._room.acquire(block, timeout):
            raise Full
        self._count_task()
        try:
            message = dump(obj)
        except Exception as error:
            _thread.report(error, "")  # CPython's thread can only print it, too
            if self._room:
                self._room.release()
            return
        self._send(message)
        if self._drains:
            process._drainers[self._pipe.drain] = None

    def _count_task(self):
        pass

    def get(self, block=True, timeout=None):
        self._check_open()
        message = self._receive(timeout if block else 0)
        if self._room:
            self._room.release()
        return load(message)

    def put_nowait(self, obj):
        self.put(obj, False)

    def get_nowait(self):
        return self.get(False)

    def qsize(self):
        return self._pipe.size()

    def full(self):
        return self._room is not None and self._room.get_value() == 0

    def join_thread(self):
        assert self._closed, f"Queue {self!r} not closed"
        if self._drains:
            self._pipe.drain()

    def cancel_join_thread(self):
        self._drains = False
        process._drainers.pop(self._pipe.drain, None)


class JoinableQueue(Queue):
    def __init__(self, maxsize=0):
        Queue.__init__(self, maxsize)
        self._unfinished, self._all_done = Memory(1), _shared_condition(".join()")

    def _count_task(self):
        with self._all_done:
            self._unfinished[0] += 1

    def task_done(self):
        with self._all_done:
            if not self._unfinished[0]:
                raise ValueError("task_done() called too many times")
            self._unfinished[0] -= 1
            if not self._unfinished[0]:
                self._all_done.notify_all()

    def join(self):
        with self._all_done:
            while self._unfinished[0]:
                self._all_done.wait()
