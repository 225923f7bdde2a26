"""The ways to start a process. A context makes everything for one of them."""

import _library
import _multiprocessing
import os

from . import process


class ProcessError(Exception):
    pass


class BufferTooShort(ProcessError):
    pass


class TimeoutError(ProcessError):
    pass


class AuthenticationError(ProcessError):
    pass


class Process(process.BaseProcess):
    pass


class ForkProcess(process.BaseProcess):
    _start_method = "fork"


class SpawnProcess(process.BaseProcess):
    _start_method = "spawn"


class ForkServerProcess(process.BaseProcess):
    _start_method = "forkserver"


def _maker(module, name, takes_context=False):
    """Returns a method that makes something from a module, which is imported only then."""

    def make(self, *args, **kwargs):
        maker = getattr(_library.load("multiprocessing." + module), name)
        if takes_context and len(args) < 5:
            kwargs.setdefault("context", self.get_context())
        return maker(*args, **kwargs)

    make.__name__ = make.__qualname__ = name
    return make


class BaseContext:
    ProcessError, BufferTooShort, TimeoutError, AuthenticationError = ProcessError, BufferTooShort, TimeoutError, AuthenticationError
    current_process = staticmethod(process.current_process)
    parent_process = staticmethod(process.parent_process)
    active_children = staticmethod(process.active_children)
    cpu_count = staticmethod(os.cpu_count)

    Lock, RLock, Condition = _maker("synchronize", "Lock"), _maker("synchronize", "RLock"), _maker("synchronize", "Condition")
    Semaphore, BoundedSemaphore = _maker("synchronize", "Semaphore"), _maker("synchronize", "BoundedSemaphore")
    Event, Barrier = _maker("synchronize", "Event"), _maker("synchronize", "Barrier")
    Queue, JoinableQueue = _maker("queues", "Queue"), _maker("queues", "JoinableQueue")
    SimpleQueue, Pipe = _maker("queues", "SimpleQueue"), _maker("connection", "Pipe")
    Value, Array = _maker("sharedctypes", "Value"), _maker("sharedctypes", "Array")
    RawValue, RawArray = _maker("sharedctypes", "RawValue"), _maker("sharedctypes", "RawArray")
    Pool = _maker("pool", "Pool", True)

    def __init__(self, kind):
        self.Process = kind

    def Manager(self):
        from .managers import SyncManager

        manager = SyncManager(ctx=self.get_context())
        manager.start()
        return manager

    def freeze_support(self):
        pass

    def get_context(self, method=None):
        if method is None:
            return self
        if method not in _contexts:
            raise ValueError(f"cannot find context for {method!r}")
        return _contexts[method]

    def get_start_method(self, allow_none=False):
        return self.Process._start_method

    def set_start_method(self, method, force=False):
        raise ValueError("cannot set start method of concrete context")

    def get_all_start_methods(self):
        return sorted(_contexts, key=lambda method: method != _multiprocessing.default_method())


class DefaultContext(BaseContext):
    def get_context(self, method=None):
        return BaseContext.get_context(self, self.get_start_method() if method is None else method)

    def get_start_method(self, allow_none=False):
        return process._chosen if allow_none else process._default_method()

    def set_start_method(self, method, force=False):
        if process._chosen is not None and not force:
            raise RuntimeError("context has already been set")
        process._chosen = method and self.get_context(method).get_start_method()


_contexts = {kind._start_method: BaseContext(kind) for kind in (ForkProcess, SpawnProcess, ForkServerProcess)}
default = DefaultContext(Process)
