"""Queues that threads may share."""

import _thread
from collections import deque
from heapq import heappop, heappush
from threading import _condition_of, _deadline, _left

__all__ = ["Empty", "Full", "LifoQueue", "PriorityQueue", "Queue", "ShutDown", "SimpleQueue"]


class Empty(Exception):
    __module__ = "_queue"


class Full(Exception):
    pass


class ShutDown(Exception):
    pass


def _deadline_of(block, timeout):
    if not block:
        return 0
    if timeout is not None and timeout < 0:
        raise ValueError("'timeout' must be a non-negative number")
    return _deadline(timeout)


class Queue:
    """First in, first out. A subclass may give another order with _init, _qsize, _put and _get."""

    def __init__(self, maxsize=0):
        self.maxsize = maxsize
        self._init(maxsize)
        self.unfinished_tasks = 0
        self.is_shutdown = False
        self.mutex = _thread.InnerLock()
        self.not_empty = _condition_of(self, ".get()", self.mutex)
        self.not_full = _condition_of(self, ".put()", self.mutex)
        self.all_tasks_done = _condition_of(self, ".join()", self.mutex)
        self._gauge = _thread.Gauge(maxsize)
        _thread.name_after(self._gauge, self)

    def __class_getitem__(cls, item):
        return cls

    def _init(self, maxsize):
        self.queue = deque()

    def _qsize(self):
        return len(self.queue)

    def _put(self, item):
        self.queue.append(item)

    def _get(self):
        return self.queue.popleft()

    def _is_full(self):
        return 0 < self.maxsize <= self._qsize()

    def qsize(self):
        with self.mutex:
            return self._qsize()

    def empty(self):
        return not self.qsize()

    def full(self):
        with self.mutex:
            return self._is_full()

    def put(self, item, block=True, timeout=None):
        with self.not_full:
            if self.maxsize > 0:
                deadline = _deadline_of(block, timeout)
                while self._is_full() and not self.is_shutdown:
                    if (left := _left(deadline)) == 0:
                        raise Full
                    self.not_full.wait(left)
            if self.is_shutdown:
                raise ShutDown
            self._put(item)
            self.unfinished_tasks += 1
            self._gauge.set(self._qsize())
            self.not_empty.notify()

    def get(self, block=True, timeout=None):
        with self.not_empty:
            deadline = _deadline_of(block, timeout)
            while not self._qsize():
                if self.is_shutdown:
                    raise ShutDown
                if (left := _left(deadline)) == 0:
                    raise Empty
                self.not_empty.wait(left)
            item = self._get()
            self._gauge.set(self._qsize())
            self.not_full.notify()
            return item

    def put_nowait(self, item):
        return self.put(item, False)

    def get_nowait(self):
        return self.get(False)

    def task_done(self):
        with self.all_tasks_done:
            if self.unfinished_tasks <= 0:
                raise ValueError("task_done() called too many times")
            self.unfinished_tasks -= 1
            if not self.unfinished_tasks:
                self.all_tasks_done.notify_all()

    def join(self):
        with self.all_tasks_done:
            while self.unfinished_tasks:
                self.all_tasks_done.wait()

    def shutdown(self, immediate=False):
        with self.mutex:
            self.is_shutdown = True
            if immediate:
                self.unfinished_tasks = max(0, self.unfinished_tasks - self._qsize())
                while self._qsize():
                    self._get()
                self._gauge.set(0)
            for condition in self.all_tasks_done, self.not_empty, self.not_full:
                condition.notify_all()


class LifoQueue(Queue):
    """Last in, first out."""

    def _init(self, maxsize):
        self.queue = []

    def _get(self):
        return self.queue.pop()


class PriorityQueue(Queue):
    """Least first."""

    def _init(self, maxsize):
        self.queue = []

    def _put(self, item):
        heappush(self.queue, item)

    def _get(self):
        return heappop(self.queue)


class SimpleQueue:
    """First in, first out, with no bound and no count of tasks. CPython's is in C and quick, so this takes a lock only to wait."""

    __module__ = "_queue"

    def __init__(self):
        self._items = deque()
        self._getters = 0  # those that may be about to wait
        self._not_empty = _condition_of(self, ".get()", _thread.InnerLock())
        self._gauge = _thread.Gauge(0)
        _thread.name_after(self._gauge, self)

    def __class_getitem__(cls, item):
        return cls

    def qsize(self):
        return len(self._items)

    def empty(self):
        return not self._items

    def put(self, item, block=True, timeout=None):
        self._items.append(item)
        self._gauge.set(len(self._items))
        if self._getters:
            with self._not_empty:
                self._not_empty.notify()

    def get(self, block=True, timeout=None):
        deadline = None if block and timeout is None else _deadline_of(block, timeout)
        while True:
            try:
                item = self._items.popleft()
            except IndexError:
                pass
            else:
                self._gauge.set(len(self._items))
                return item
            if (left := _left(deadline)) == 0:
                raise Empty
            with self._not_empty:
                self._getters += 1
                try:
                    if not self._items:
                        self._not_empty.wait(left)
                finally:
                    self._getters -= 1

    def put_nowait(self, item):
        self.put(item)

    def get_nowait(self):
        return self.get(False)
