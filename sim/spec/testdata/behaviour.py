"""Prints what this interpreter does, as JSON, in the words of the table in docs/evidence/model.md. It needs Linux."""
import ctypes
import gc
import json
import os
import platform
import resource
import signal
import subprocess
import sys
import threading
import time
import weakref

LIBC = ctypes.PyDLL(None)
HAS_GIL = getattr(sys, "_is_gil_enabled", lambda: True)()


def gil():
    if not HAS_GIL:
        return "none"
    return "timed" if hasattr(sys, "setswitchinterval") else "tick"


def check_points():
    """A signal's handler runs at the next check point. A subscript sends it, since a call would be one."""
    class Sender(object):
        __getitem__ = LIBC["raise"]

    sender, never, seen = Sender(), False, []
    signal.signal(signal.SIGUSR1, lambda *_: seen.append(after))
    after = "instructions"
    sender[int(signal.SIGUSR1)]
    after = "taken jumps"
    if never:
        after = None
    for after in ["loops"] * 3:
        pass
    return seen[0]


def start(function):
    thread = threading.Thread(target=function)
    thread.start()
    return thread


def free_lock_releases_gil():
    """With no switch ever due, another thread can run only if the lock lets it."""
    if not HAS_GIL:
        return False
    turns, done = [], []

    def count_turns():
        while not done:
            time.sleep(0.001)
            turns.append(None)

    if gil() == "timed":
        sys.setswitchinterval(1000)
    else:
        sys.setcheckinterval(10 ** 9)
    thread, lock = start(count_turns), threading.Lock()
    del turns[:]
    for _ in range(1000000):
        with lock:
            if turns:
                break
    released = bool(turns)
    done.append(None)
    thread.join()
    return released


def wait_until_asleep(thread_id):
    """A thread that sleeps at several looks in a row is past any wait for the GIL."""
    looks = 0
    while looks < 3:
        time.sleep(0.002)
        with open("/proc/self/task/%d/stat" % thread_id) as stat:
            looks = looks + 1 if stat.read().rsplit(")")[-1].split()[0] == "S" else 0


def release_and_retake():
    """Reports whether a lock can be taken back from a thread that has waited some milliseconds for it."""
    lock, ids = threading.Lock(), []

    def wait():
        ids.append(int(os.readlink("/proc/thread-self").split("/")[-1]))
        lock.acquire()

    lock.acquire()
    thread = start(wait)
    while not ids:
        time.sleep(0.001)
    wait_until_asleep(ids[0])
    lock.release()
    retaken = lock.acquire(False)
    if retaken:
        lock.release()
    thread.join()
    return retaken


def lock():
    if free_lock_releases_gil():
        return "old"
    # On one core, and with no preemption by a woken thread, the waiter cannot win a race.
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    return "semaphore" if sum(release_and_retake() for _ in range(9)) > 4 else "hands over"


def zero_sleep():
    def sleeps():
        return resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw

    before = sleeps()
    for _ in range(100):
        time.sleep(0)
    return "blocks" if sleeps() - before > 50 else "returns"


def collector():
    """Allocates well past the threshold with no check point, and looks whether some garbage has gone."""
    class Garbage(object):
        pass

    allocate = eval("lambda freed: ([%s], not freed)" % ("[]," * 3 * gc.get_threshold()[0]))
    gc.collect()
    garbage, freed = Garbage(), []
    garbage.cycle, reference = garbage, weakref.ref(garbage, freed.append)
    del garbage
    return "check point" if allocate(freed)[1] else "allocation"


def subinterpreter():
    """Only this function can make an interpreter that does not share the GIL."""
    return "own" if hasattr(ctypes.pythonapi, "Py_NewInterpreterFromConfig") else "shared"


def start_method(system):
    ask = """import sys, subprocess; sys.platform = %r
import multiprocessing
print(getattr(multiprocessing, "get_start_method", lambda: "fork")())"""
    return subprocess.check_output([sys.executable, "-c", ask % system]).decode().strip()


print(json.dumps({
    "version": platform.python_version() + "t" * (not HAS_GIL),
    "facts": {
        "GIL": gil(),
        "Checks at": check_points(),
        "sleep(0)": zero_sleep(),
        "GC threshold": str(gc.get_threshold()[0]),
        "GC runs at": collector(),
        "Sub GIL": subinterpreter(),
        "Linux": start_method("linux"),
        "macOS": start_method("darwin"),
        "Lock": lock(),
    },
}))
