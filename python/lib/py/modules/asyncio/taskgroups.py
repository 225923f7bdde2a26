"""Tasks that end together: the first failure cancels the others, and the block that made them."""
from .exceptions import CancelledError
from .futures import wake
from .tasks import current_task


class TaskGroup:
    def __init__(self):
        self._parent = None
        self._tasks = {}
        self._errors = []
        self._emptied = None  # the future on which the end of the block waits
        self._exiting = self._aborting = self._cancelled_parent = False

    def __repr__(self):
        words = ["TaskGroup"]
        if self._tasks:
            words.append(f"tasks={len(self._tasks)}")
        if self._errors:
            words.append(f"errors={len(self._errors)}")
        if self._parent is not None:
            words.append("cancelling" if self._aborting else "entered")
        return f"<{' '.join(words)}>"

    async def __aenter__(self):
        if self._parent is not None:
            raise RuntimeError(f"TaskGroup {self!r} has already been entered")
        self._parent = current_task()
        return self

    async def __aexit__(self, kind, error, traceback):
        self._exiting = True
        cancellation = error if isinstance(error, CancelledError) else None
        if error is not None:
            self._abort()
        while self._tasks:
            self._emptied = self._parent._loop.create_future()
            try:
                await self._emptied
            except CancelledError as from_outside:
                if not self._aborting:
                    cancellation = from_outside
                    self._abort()
        errors = self._errors
        self._errors = []
        if error is not None and not isinstance(error, CancelledError):
            errors.append(error)
        for fatal in errors:
            if isinstance(fatal, (KeyboardInterrupt, SystemExit)):
                raise fatal
        if self._cancelled_parent:
            self._parent.uncancel()
        if errors:
            if self._parent.cancelling():
                # The group's errors take the place of a cancellation from outside, which must not be lost.
                self._parent.uncancel()
                self._parent.cancel()
            raise BaseExceptionGroup("unhandled errors in a TaskGroup", errors) from None
        if cancellation is not None:
            raise cancellation

    def create_task(self, coro, **kwargs):
        if self._parent is None:
            obstacle = "has not been entered"
        elif self._exiting and not self._tasks:
            obstacle = "is finished"
        elif self._aborting:
            obstacle = "is shutting down"
        else:
            task = self._parent._loop.create_task(coro, **kwargs)
            self._tasks[task] = None
            task.add_done_callback(self._task_ended)
            return task
        coro.close()
        raise RuntimeError(f"TaskGroup {self!r} {obstacle}")

    def _abort(self):
        if self._aborting:
            return
        self._aborting = True
        for task in self._tasks:
            if not task.done():
                task.cancel()

    def _task_ended(self, task):
        del self._tasks[task]
        if not self._tasks and self._emptied is not None:
            wake(self._emptied)
        if task.cancelled() or task.exception() is None:
            return
        self._errors.append(task.exception())
        if not self._aborting:
            self._abort()
            self._cancelled_parent = True
            self._parent.cancel()
