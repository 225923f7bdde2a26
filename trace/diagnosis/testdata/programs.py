"""Small real programs whose trouble, or lack of it, is known. See recorded_test.go."""

import gc
import hashlib
import json
import os
import queue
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


deadline = time.monotonic() + SECONDS
globals()[sys.argv[1]]()
