"""Locks and their kin, for tasks. All are fair, and none is safe between threads."""
from .exceptions import BrokenBarrierError, CancelledError
from .futures import wake
from .waiters import Waiters


def _describe(thing, state):
    return f"<asyncio.locks.{type(thing).__name__} object at {id(thing):#x} [{state}{thing._waiters.describe()}]>"


class _Held:
    def __repr__(self):
        return _describe(self, "locked" if self.locked() else "unlocked")

    async def __aenter__(self):
        await self.acquire()

    async def __aexit__(self, kind, error, traceback):
        self.release()


class Lock(_Held):
    def __init__(self):
        self._locked = False
        self._waiters = Waiters()

    def locked(self):
        return self._locked

    async def acquire(self):
        if self._locked or self._waiters.anybody():
            try:
                await self._waiters.wait()
            except CancelledError:
                self._offer()
                raise
        self._locked = True
        return True

    def release(self):
        if not self._locked:
            raise RuntimeError("Lock is not acquired.")
        self._locked = False
        self._offer()

    def _offer(self):
        """Wakes the first in line. If that one has been cancelled, it calls this again as it leaves."""
        if not self._locked and self._waiters.futures:
            wake(self._waiters.futures[0])


class Semaphore(_Held):
    def __init__(self, value=1):
        if value < 0:
            raise ValueError("Semaphore initial value must be >= 0")
        self._value = value
        self._waiters = Waiters()

    def __repr__(self):
        return _describe(self, "locked" if self.locked() else f"unlocked, value:{self._value}")

    def locked(self):
        return self._value == 0 or self._waiters.anybody()

    async def acquire(self):
        if not self.locked():
            self._value -= 1
            return True
        try:
            await self._waiters.wait(self._give_back)
        finally:
            while self._hand_over():
                pass
        return True

    def release(self):
        self._give_back()
        self._hand_over()

    def _give_back(self):
        self._value += 1

    def _hand_over(self):
        if self._value == 0 or not self._waiters.wake_one():
            return False
        self._value -= 1
        return True


class BoundedSemaphore(Semaphore):
    def __init__(self, value=1):
        super().__init__(value)
        self._bound = value

    def release(self):
        if self._value >= self._bound:
            raise ValueError("BoundedSemaphore released too many times")
        super().release()


class Event:
    def __init__(self):
        self._value = False
        self._waiters = Waiters()

    def __repr__(self):
        return _describe(self, "set" if self._value else "unset")

    def is_set(self):
        return self._value

    def set(self):
        self._value = True
        self._waiters.wake_all()

    def clear(self):
        self._value = False

    async def wait(self):
        if not self._value:
            await self._waiters.wait()
        return True


class Condition(_Held):
    def __init__(self, lock=None):
        lock = lock or Lock()
        self.locked = lock.locked
        self.acquire = lock.acquire
        self.release = lock.release
        self._waiters = Waiters()

    async def wait(self):
        if not self.locked():
            raise RuntimeError("cannot wait on un-acquired lock")
        self.release()
        cancellation = None
        try:
            await self._waiters.wait()
        except CancelledError as error:
            cancellation = error
        # The caller will release the lock, so even a cancelled task takes it back.
        while True:
            try:
                await self.acquire()
                break
            except CancelledError as error:
                cancellation = error
        if cancellation is not None:
            self._waiters.wake_one()  # in case this task had been notified
            raise cancellation
        return True

    async def wait_for(self, predicate):
        while True:
            result = predicate()
            if result:
                return result
            await self.wait()

    def notify(self, n=1):
        if not self.locked():
            raise RuntimeError("cannot notify on un-acquired lock")
        for _ in range(n):
            self._waiters.wake_one()

    def notify_all(self):
        self.notify(len(self._waiters))


class Barrier:
    def __init__(self, parties):
        if parties < 1:
            raise ValueError("parties must be >= 1")
        self.parties = parties
        self._changed = Condition()
        self._inside = 0
        self._state = "filling"  # or draining, resetting, broken

    async def __aenter__(self):
        return await self.wait()

    async def __aexit__(self, kind, error, traceback):
        pass

    @property
    def n_waiting(self):
        return self._inside if self._state == "filling" else 0

    @property
    def broken(self):
        return self._state == "broken"

    def _become(self, state):
        self._state = state
        self._changed.notify_all()

    async def wait(self):
        async with self._changed:
            await self._changed.wait_for(lambda: self._state in ("filling", "broken"))
            if self.broken:
                raise BrokenBarrierError("Barrier aborted")
            place = self._inside
            self._inside += 1
            try:
                if self._inside == self.parties:
                    self._become("draining")
                await self._changed.wait_for(lambda: self._state != "filling")
                if self._state != "draining":
                    raise BrokenBarrierError("Abort or reset of barrier")
                return place
            finally:
                self._inside -= 1
                if not self._inside and not self.broken:
                    self._become("filling")

    async def reset(self):
        async with self._changed:
            self._become("resetting" if self._inside else "filling")

    async def abort(self):
        async with self._changed:
            self._become("broken")
