"""Processes, each with its own objects and its own GIL."""

import sys

from . import context as _context
from .context import AuthenticationError, BufferTooShort, ProcessError, TimeoutError

# What a spawned process defines there is to be found here.
if "__main__" in sys.modules:
    sys.modules["__mp_main__"] = sys.modules["__main__"]

__all__ = [
    "Array", "AuthenticationError", "Barrier", "BoundedSemaphore", "BufferTooShort", "Condition", "Event", "JoinableQueue", "Lock",
    "Manager", "Pipe", "Pool", "Process", "ProcessError", "Queue", "RLock", "RawArray", "RawValue", "Semaphore", "SimpleQueue",
    "TimeoutError", "Value", "active_children", "cpu_count", "current_process", "freeze_support", "get_all_start_methods",
    "get_context", "get_start_method", "parent_process", "set_start_method",
]
globals().update({name: getattr(_context.default, name) for name in __all__})
