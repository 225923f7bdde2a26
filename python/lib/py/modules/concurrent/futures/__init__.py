"""Pools of workers, and the futures that stand for their results."""
from ._base import (ALL_COMPLETED, FIRST_COMPLETED, FIRST_EXCEPTION, BrokenExecutor, CancelledError, Executor, Future,
                    InvalidStateError, TimeoutError, as_completed, wait)
from .thread import ThreadPoolExecutor


def __getattr__(name):
    # These pools bring in much that most programs do not need.
    if name == "ProcessPoolExecutor":
        from .process import ProcessPoolExecutor
        return ProcessPoolExecutor
    if name == "InterpreterPoolExecutor":
        import sys
        if sys.version_info < (3, 14):
            raise AttributeError(f"module 'concurrent.futures' has no attribute '{name}'")
        from .interpreter import InterpreterPoolExecutor
        return InterpreterPoolExecutor
    import _library
    _library.missing(__name__, name)
