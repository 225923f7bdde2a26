"""The process and its machine. There are no files, and the environment is empty."""

from _system import _exit, cpu_count, getpid, getppid

from . import path

name = "posix"
sep, linesep, pathsep = "/", "\n", ":"
error = OSError
environ = {}
EX_OK = 0
process_cpu_count = cpu_count


def getenv(key, default=None):
    return environ.get(key, default)


def sched_getaffinity(pid, /):
    return set(range(cpu_count()))


def sched_yield():
    import time

    time.sleep(0)


def kill(pid, signal, /):
    import _multiprocessing

    if not _multiprocessing.kill(pid, signal):
        raise ProcessLookupError(3, "No such process")


_noise = None


def urandom(size, /):
    global _noise
    if _noise is None:
        import random

        _noise = random.Random(getpid())
    return _noise.randbytes(size)
