"""The line of tasks in front of a lock or a queue."""
from collections import deque

from .events import get_running_loop
from .futures import Future, wake


class Waiters:
    def __init__(self):
        # A task that has been woken keeps its place until it runs.
        self.futures = deque()

    def __len__(self):
        return len(self.futures)

    def describe(self):
        return f", waiters:{len(self.futures)}" if self.futures else ""

    def anybody(self):
        """Says whether there is a task in line that has not been cancelled."""
        for future in self.futures:
            if future._state != "cancelled":
                return True
        return False

    async def wait(self, forfeit=None):
        """Waits to be woken. A task that is woken but then cancelled calls forfeit, to pass its turn on."""
        future = Future(loop=get_running_loop())
        self.futures.append(future)
        try:
            await future
        except BaseException:
            self.futures.remove(future)
            if forfeit is not None and future._state == "finished":
                forfeit()
            raise
        self.futures.remove(future)

    def wake_one(self):
        for future in self.futures:
            if future._state == "pending":
                future.set_result(None)
                return True
        return False

    def wake_all(self):
        for future in self.futures:
            wake(future)
