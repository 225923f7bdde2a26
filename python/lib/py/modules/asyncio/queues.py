"""Queues between tasks."""
import heapq
from collections import deque

from .waiters import Waiters


class QueueEmpty(Exception):
    pass


class QueueFull(Exception):
    pass


class QueueShutDown(Exception):
    pass


class Queue:
    def __init__(self, maxsize=0):
        self.maxsize = maxsize
        self._getters = Waiters()
        self._putters = Waiters()
        self._joiners = Waiters()
        self._unfinished_tasks = 0
        self._is_shutdown = False
        self._init(maxsize)

    def __class_getitem__(cls, item):
        return cls

    def __repr__(self):
        return f"<{type(self).__name__} at {id(self):#x} {self._details()}>"

    def __str__(self):
        return f"<{type(self).__name__} {self._details()}>"

    def _details(self):
        details = [
            (True, f"maxsize={self.maxsize!r}"),
            (self._queue, f"_queue={list(self._queue)!r}"),
            (self._getters, f"_getters[{len(self._getters)}]"),
            (self._putters, f"_putters[{len(self._putters)}]"),
            (self._unfinished_tasks, f"tasks={self._unfinished_tasks}"),
            (self._is_shutdown, "shutdown"),
        ]
        return " ".join(text for shown, text in details if shown)

    def _init(self, maxsize):
        self._queue = deque()

    def _put(self, item):
        self._queue.append(item)

    def _get(self):
        return self._queue.popleft()

    def qsize(self):
        return len(self._queue)

    def empty(self):
        return not self._queue

    def full(self):
        return 0 < self.maxsize <= len(self._queue)

    async def put(self, item):
        while self.full() and not self._is_shutdown:
            await self._putters.wait(lambda: self.full() or self._putters.wake_one())
        self.put_nowait(item)

    def put_nowait(self, item):
        if self._is_shutdown:
            raise QueueShutDown
        if self.full():
            raise QueueFull
        self._put(item)
        self._unfinished_tasks += 1
        self._getters.wake_one()

    async def get(self):
        while not self._queue and not self._is_shutdown:
            await self._getters.wait(lambda: self.empty() or self._getters.wake_one())
        return self.get_nowait()

    def get_nowait(self):
        if not self._queue:
            raise QueueShutDown if self._is_shutdown else QueueEmpty
        item = self._get()
        self._putters.wake_one()
        return item

    def task_done(self):
        if self._unfinished_tasks <= 0:
            raise ValueError("task_done() called too many times")
        self._unfinished_tasks -= 1
        if not self._unfinished_tasks:
            self._joiners.wake_all()

    async def join(self):
        if self._unfinished_tasks:
            await self._joiners.wait()

    def shutdown(self, immediate=False):
        self._is_shutdown = True
        while immediate and self._queue:
            self._get()
            if self._unfinished_tasks:
                self.task_done()
        self._getters.wake_all()
        self._putters.wake_all()


class LifoQueue(Queue):
    def _get(self):
        return self._queue.pop()


class PriorityQueue(Queue):
    def _init(self, maxsize):
        self._queue = []

    def _put(self, item):
        heapq.heappush(self._queue, item)

    def _get(self):
        return heapq.heappop(self._queue)
