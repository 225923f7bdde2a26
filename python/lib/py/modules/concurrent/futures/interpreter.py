"""The pool of subinterpreters: threads of this process, each with its own objects and its own GIL."""
import _multiprocessing
import itertools
import os
from multiprocessing import process, reduction

from ._base import BrokenExecutor, Executor
from .process import ProcessPoolExecutor, _process_worker

_numbers = itertools.count()


class BrokenInterpreterPool(BrokenExecutor):
    pass


def _import_program():
    """Runs the program's top level, the first time that a pickle needs one of its names."""
    reduction.when_missing = None
    process._import_program("<fake __main__>")
    return True


def _interpreter_worker(pickled):
    reduction.when_missing = _import_program
    _process_worker(*_multiprocessing.load(pickled))


def _shareable(function):
    """Returns a function that uses no global as its code, so that the program need not be run again to get it."""
    return _multiprocessing.code_of(function) or function


class _Worker:
    def __init__(self, name, args, obituaries):
        entry = _multiprocessing.dump((_interpreter_worker, (_multiprocessing.dump(args),)))
        self.pid = _multiprocessing.start("interpreter", entry, name, name.rpartition("_")[0], False, 0, obituaries)

    def join(self):
        _multiprocessing.join(self.pid, None)

    def terminate(self):
        pass  # It ends when it is dismissed.


class InterpreterPoolExecutor(ProcessPoolExecutor):
    _Broken, _forks = BrokenInterpreterPool, False
    map = Executor.map

    def __init__(self, max_workers=None, thread_name_prefix="", initializer=None, initargs=()):
        if max_workers is None:
            max_workers = min(32, os.cpu_count() + 4)
        if max_workers <= 0:
            raise ValueError("max_workers must be greater than 0")
        if process._importing:
            import _library

            _library.refuse("an InterpreterPoolExecutor outside of: if __name__ == '__main__'")
        self._prefix = thread_name_prefix or f"InterpreterPoolExecutor-{next(_numbers)}"
        self._set_up(max_workers, _shareable(initializer), initargs, None)

    def _start_worker(self):
        worker = _Worker(f"{self._prefix}_{len(self._processes)}", self._worker_args, self._results.pipe)
        self._processes[worker.pid] = worker

    def _send(self, number, function, args, kwargs):
        self._calls.put((number, _shareable(function), args, kwargs))
