"""Small real programs whose trouble, or lack of it, is known. See recorded_test.go."""

import gc
import hashlib
import json
import os
import queue
import signal
import socket
import sys
import threading
import time

SECONDS = 0.6


def running():
    return time.monotonic() < deadline


def crunch(seconds=SECONDS):
    until = time.thread_time() + seconds
    while time.thread_time() < until and running():
        sum(n * n for n in range(500))


def together(*jobs):
    global deadline
    deadline = time.monotonic() + SECONDS
    threads = [threading.Thread(target=job, name="%s-%d" % (job.__name__, n)) for n, job in enumerate(jobs)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def fork(job, *arguments):
    if os.fork() == 0:
        job(*arguments)
        os._exit(0)


def executor(threads):
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(threads)


def heartbeat():
    while running():
        time.sleep(0.01)


def serve(connection):
    while connection.recv(1):
        connection.sendall(b"!")


def ask(connection, pause):
    while running():
        connection.sendall(b"?")
        connection.recv(1)
        time.sleep(pause)
    connection.shutdown(socket.SHUT_WR)


def two_hogs():
    together(crunch, crunch)


def convoy():
    ours, theirs = socket.socketpair()
    fork(ask, theirs, 0.001)

    def server():
        serve(ours)

    together(crunch, server)


def long_call():
    text = json.dumps([1.5] * 1500000)

    def parse():
        for _ in range(3):
            json.loads(text)
            time.sleep(0.05)

    together(parse, heartbeat)


def collector():
    heap = [[n] for n in range(1000000)]

    def tidy():
        while running():
            gc.collect()
            time.sleep(0.05)

    together(tidy, heartbeat)
    return heap


def many_processes():
    for _ in range(3 * os.cpu_count()):
        fork(crunch)
    for _ in range(3 * os.cpu_count()):
        os.wait()


def hashing():
    block = bytes(4 << 20)
    while running():
        hashlib.sha256(block)


def many_hashers():
    together(*[hashing] * (3 * os.cpu_count()))


def two_hashers():
    together(hashing, hashing)


def guarded_by(guard):
    def client():
        while running():
            with guard:
                time.sleep(0.004)
            time.sleep(0.001)

    together(*[client] * 6)


def one_lock():
    guarded_by(threading.Lock())


def semaphore():
    guarded_by(threading.Semaphore(2))


def lock_kept_by_another():
    lock = threading.Lock()

    def refresh():
        while running():
            with lock:
                time.sleep(0.05)
            time.sleep(0.005)

    def reader():
        while running():
            with lock:
                crunch(0.0001)
            time.sleep(0.01)

    together(refresh, reader)


def small_pool():
    with executor(2) as pool:
        list(pool.map(time.sleep, [0.02] * 50))


def small_pool_behind_asyncio():
    import asyncio

    async def main():
        loop, pool = asyncio.get_running_loop(), executor(2)
        await asyncio.gather(*[loop.run_in_executor(pool, time.sleep, 0.02) for _ in range(50)])

    asyncio.run(main())


def fetch(_):
    time.sleep(0.01)
    time.sleep(0.01)


def small_pool_as_completed():
    from concurrent.futures import as_completed

    with executor(2) as pool:
        list(as_completed([pool.submit(fetch, n) for n in range(50)]))


def one_long_task_each():
    with executor(3) as pool:
        list(pool.map(lambda _: heartbeat(), range(3)))


def long_tasks_that_feed_a_queue():
    readings = queue.Queue()

    def poll():
        while running():
            time.sleep(0.01)
            readings.put(1)
        readings.put(None)

    with executor(3) as pool:
        for _ in range(3):
            pool.submit(poll)
        list(iter(readings.get, None))


def small_pool_that_nobody_watches():
    with executor(2) as pool:
        for n in range(50):
            pool.submit(fetch, n)


def roomy_pool():
    with executor(8) as pool:
        while running():
            pool.submit(time.sleep, 0.02)
            time.sleep(0.01)


def fed_workers(jobs, pause):
    def feeder():
        while running():
            jobs.put(0.01)
            time.sleep(pause)
        for _ in range(3):
            jobs.put(None)

    def worker():
        for job in iter(jobs.get, None):
            time.sleep(job)

    together(worker, worker, worker, feeder)


def slow_consumers():
    fed_workers(queue.Queue(4), 0.001)


def uploaders(threads, at_first, pause):
    """Their work is in their loop, and sets its first variable more than once."""
    jobs = queue.Queue()

    def upload():
        while True:
            job = jobs.get()
            time.sleep(0.004)
            job = [job]
            time.sleep(0.004)
            jobs.task_done()

    for job in range(at_first):
        jobs.put(job)
    for _ in range(threads):
        threading.Thread(target=upload, daemon=True).start()
    while pause and running():
        time.sleep(pause)
        jobs.put(object())
    jobs.join()


def growing_queue():
    uploaders(2, 0, 0.003)


def queue_full_from_the_start():
    uploaders(2, 100, None)


def queue_that_stays_short():
    uploaders(1, 0, 0.02)


def own_full_queue():
    signal.alarm(2)
    pages = queue.Queue(2)

    def follow(page):
        for link in range(4):
            pages.put(link)

    def crawl():
        while True:
            follow(pages.get())

    pages.put(0)
    together(crawl, crawl)


def growing_heap():
    return [{"id": [n], "tags": [[], [n]]} for n in range(250000)]


def shared_log():
    import logging

    class Slow:
        def write(self, text):
            time.sleep(0.004)

    logging.basicConfig(stream=Slow())

    def audit():
        while running():
            logging.warning("paid")
            time.sleep(0.002)

    together(audit, audit, audit, audit)


def bursts_in_a_quota():
    with executor(1) as pool:
        for _ in range(6):
            pool.submit(lambda: burst(0.09))
            time.sleep(0.4)


def burst(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        sum(range(1000))


def idle_consumers():
    fed_workers(queue.Queue(), 0.02)


def idle_simple_queue():
    fed_workers(queue.SimpleQueue(), 0.02)


def bursts_on_simple_queue():
    jobs = queue.SimpleQueue()

    def feeder():
        time.sleep(0.03)
        while running():
            for _ in range(4):
                jobs.put(0.002)
            time.sleep(0.03)
        for _ in range(4):
            jobs.put(None)

    def worker():
        for job in iter(jobs.get, None):
            time.sleep(job)

    together(worker, worker, worker, worker, feeder)


def idle_server():
    def conversation():
        ours, theirs = socket.socketpair()
        threading.Thread(target=serve, args=(ours,)).start()
        ask(theirs, 0.02)

    together(*[conversation] * 4)


def sleepers():
    together(*[heartbeat] * 12)


def one_hog():
    together(crunch)


def search(size, then):
    """The time goes on a line with no check point, so the GIL is given up in the next function."""
    seen = list(range(size))

    def is_duplicate(item):
        return item in seen

    def importer():
        while running():
            is_duplicate(-1)
            then()

    together(importer, heartbeat)


def long_search():
    def save():
        time.sleep(0.03)

    search(12_000_000, save)


def short_searches():
    def count():
        pass

    search(50_000, count)


def two_locks():
    signal.alarm(2)  # stands for whoever ends the hung program
    first, second = threading.Lock(), threading.Lock()

    def transfer(outer, inner):
        with outer:
            time.sleep(0.1)
            with inner:
                pass

    together(lambda: transfer(first, second), lambda: transfer(second, first))


def mutex_and_gil():
    """One thread has a C mutex and wants the GIL. The other has the GIL and wants the mutex."""
    import ctypes

    signal.alarm(2)
    mutex = ctypes.create_string_buffer(64)

    def flush():
        ctypes.CDLL(None).pthread_mutex_lock(mutex)
        time.sleep(0.2)

    def peek():
        time.sleep(0.1)
        ctypes.PyDLL(None).pthread_mutex_lock(mutex)

    together(flush, peek)


def collections_on_a_loop():
    import asyncio

    heap = [{"id": [n]} for n in range(500_000)]

    async def serve():
        for turn in range(1, 300):
            await asyncio.sleep(0.005)
            if turn % 100 == 0:
                gc.collect()

    asyncio.run(serve())
    return heap


def late_signal():
    signal.signal(signal.SIGALRM, lambda *_: None)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    sum(range(80_000_000))


def busy_poll():
    """A loop that polls gives up the GIL so briefly that the pool seldom gets it."""
    import asyncio

    def stat_many():
        for _ in range(40):
            os.stat(".")

    async def wait_for_rows(pool):
        while running():
            result = pool.submit(stat_many)
            while not result.done():
                await asyncio.sleep(0)

    async def main():
        with executor(8) as pool:
            await asyncio.gather(*[wait_for_rows(pool) for _ in range(16)])

    asyncio.run(main())


def release_per_row():
    import sqlite3

    def read_rows():
        database = sqlite3.connect(":memory:")
        database.execute("create table t (x)")
        database.executemany("insert into t values (?)", [(n,) for n in range(2000)])
        for _ in range(12):
            database.execute("select * from t").fetchall()

    together(read_rows, read_rows)


def hog_in_a_quota():
    together(crunch, heartbeat)


def hashers_in_a_quota():
    together(hashing, hashing, heartbeat)


def sum_of_squares(count):
    return sum(n * n for n in range(count))


def pool_of_processes(size, tasks):
    import multiprocessing

    with multiprocessing.get_context("fork").Pool(2) as pool:
        sum(pool.imap(sum_of_squares, [size] * tasks))


def tiny_tasks():
    pool_of_processes(400, 4000)


def large_tasks():
    pool_of_processes(400_000, 60)


def phases():
    """A pool that is too small, and then a shorter time in which the GIL is the limit."""

    def download(_):
        time.sleep(0.05)

    with executor(4) as pool:
        list(pool.map(download, range(80)))
        list(pool.map(sum_of_squares, [100_000] * 80))


def shared_dict():
    counts = {}

    def tally():
        while running():
            for n in range(1000):
                counts[n & 63] = counts.get(n & 63, 0) + 1

    together(tally, tally)


def shared_object():
    """The threads only read, but the reference counts move between the cores."""
    names = ["a", "b"]

    def read():
        while running():
            for _ in range(1000):
                len(names)

    together(read, read)


def stopped_world():
    heap = [[n] for n in range(500_000)]

    def tidy():
        while running():
            crunch(0.01)
            gc.collect()

    together(tidy, crunch)
    return heap


def threads_of_c():
    import ctypes

    library, threads = ctypes.CDLL(None), [ctypes.c_ulong() for _ in range(2)]
    callback = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(lambda _: crunch())
    for thread in threads:
        library.pthread_create(ctypes.byref(thread), None, callback, None)
    for thread in threads:
        library.pthread_join(thread, None)


def gil_back_on():
    """Imports an extension module that does not say that it is safe without the GIL."""
    import subprocess
    import sysconfig
    import tempfile

    source = b"""#include <Python.h>
        static PyModuleDef module = {PyModuleDef_HEAD_INIT, "unsafe"};
        PyMODINIT_FUNC PyInit_unsafe(void) { return PyModule_Create(&module); }"""
    with tempfile.TemporaryDirectory() as folder:
        built = os.path.join(folder, "unsafe" + sysconfig.get_config_var("EXT_SUFFIX"))
        subprocess.run(["cc", "-shared", "-fPIC", "-I", sysconfig.get_path("include"), "-o", built, "-xc", "-"], input=source)
        sys.path.insert(0, folder)
        __import__("unsafe")
    two_hogs()


deadline = time.monotonic() + SECONDS
globals()[sys.argv[1]]()
