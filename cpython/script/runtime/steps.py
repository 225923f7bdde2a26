"""What the steps call.

These files are one module. A generated program takes only the definitions that
it reaches, so two blank lines must part one definition from the next.
"""
import ctypes
import itertools
import math
import multiprocessing
import os
import random
import socket
import sys
import threading
import time


def countdown(n):
    while n > 0:
        n -= 1


def compute(seconds):
    """Runs bytecode that would take this long if nothing got in its way."""
    countdown(int(seconds * COUNTDOWN_RATE))


def turns(me, n):
    """Is range(n), but shows how far the loop has come. To count each turn would double a short one's time."""
    def count():
        me.range, me.loops = None, me.loops + n

    numbers = iter(range(n))
    me.range = n, numbers
    return itertools.chain(numbers, iter(count, None))


def native(seconds, libc):
    """One C call that computes."""
    search(int(seconds * SEARCH_RATE), libc)


def search(n, libc=HOLDS_GIL):
    """Has C parse a number n times, as the comparisons of a search that never succeeds."""
    libc.lfind(DIGITS, None, ctypes.byref(ctypes.c_size_t(n)), ONE, libc.atoi)


# With fewer digits, the speed varies by a fifth between threads.
DIGITS, ONE = b"000000000123456789", ctypes.c_size_t(1)


def native_wait(seconds, libc):
    """One C call that blocks."""
    libc.usleep(ctypes.c_uint(int(min(seconds, 3600) * 1e6)))


def native_forever(call, libc):
    """One C call that outlasts the run. With no end at all, it might leave nobody able to report."""
    while now() < run.ends:
        call(1.1 * (run.ends - now()) + 0.01, libc)
    sleep_forever()


def callbacks(times, call, seconds, libc):
    """Cuts a C call into parts. Between two, the GIL is taken as a callback takes it."""
    part = seconds / (times + 1.0)
    for _ in range(times):
        call(part, libc)
        yield
    call(part, libc)


def rate_of(work, n):
    """Measures, once, how many units of work a second of CPU time does."""
    def measure():
        for _ in range(10):  # 3.11 makes a function faster once it has been called eight times.
            work(1)
        times = []
        for _ in range(5):  # One long call each, since many short ones are slower.
            before = cpu_time()
            work(n)
            times.append(cpu_time() - before)
        run.rates[work.__name__] = n / sorted(times)[2]

    if work.__name__ not in run.rates:
        if PYTHON2:
            sys.setcheckinterval(10 ** 9)  # The checks come on top of a step's own time.
        # Steps run in new threads, which can be a tenth faster than the one that started Python.
        thread = threading.Thread(target=measure, name="gilscope-calibration")
        thread.start()
        thread.join()
    return run.rates[work.__name__]


COUNTDOWN_RATE = rate_of(countdown, 300000)


SEARCH_RATE = rate_of(search, 300000)


class Timer(object):
    """A file that becomes readable at a set time, and stays so until it is read or set again."""

    def __init__(self):
        self.fd, self.setting = HOLDS_GIL.timerfd_create(1, 0), (ctypes.c_long * 4)()

    def set(self, seconds):
        self.setting[2], self.setting[3] = divmod(max(1, int(seconds * 1e9)), 1000000000)
        HOLDS_GIL.timerfd_settime(self.fd, 0, self.setting, None)


def io(me, seconds):
    """A blocking read from a device that answers on time. A sleep would be late by its timer slack."""
    if not LINUX:
        return time.sleep(seconds)
    if me.device is None:
        me.device = Timer()
    me.device.set(seconds)
    return os.read(me.device.fd, 8)


def sleep_forever():
    while True:
        time.sleep(3600)


def every(period, series, turns=None):
    """A timer. A turn that is late does not move the next."""
    due = now()
    while turns != 0:
        due += period
        early = due - now()
        if early > 0:
            time.sleep(early)
        yield
        series.latencies.append(now() - due)
        turns = turns and turns - 1


def credits(steps):
    """Each `sometimes` step adds its share, in millionths, and runs when that makes a whole one.

    It is no function, because a call would be a check point in every version.
    """
    return [random.randrange(1000000) for _ in range(steps)]


def exponential(mean):
    return mean * random.expovariate(1)


def normal(mean, deviation):
    return max(0, random.gauss(mean, deviation))


def lognormal(median, p99):
    return median * random.lognormvariate(0, math.log(p99 / median) / 2.3263)


class Mutex(object):
    """A mutex in C code. Each process has its own."""

    def __init__(self):
        self.memory = ctypes.create_string_buffer(64)
        self.reset()
        run.mutexes.append(self)

    def reset(self):
        HOLDS_GIL.pthread_mutex_init(self.memory, None)

    def acquire(self, libc):
        libc.pthread_mutex_lock(self.memory)

    def release(self):
        HOLDS_GIL.pthread_mutex_unlock(self.memory)


class Socket(object):
    """Carries bytes one way."""

    def __init__(self):
        self.ends = socket.socketpair()
        self.ends[0].setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1 << 22)
        self.send, self.recv = self.ends[0].send, self.ends[1].recv


class Shared(object):
    """An object whose reference count every thread changes."""


def allocate(n):
    for _ in range(n):
        container = []
        del container


def allocate_cycles(n):
    for _ in range(n):
        container = []
        container.append(container)


def allocate_and_keep(n):
    for _ in range(n):
        KEPT.append([])


KEPT = []
