# -*- coding: utf-8 -*-
"""Programs that go on until their input ends, so that a test can wait for what it must see."""
import ctypes
import gc
import os
import select
import socket
import sys
import threading
import time

done = []


def repeat(name, work):
    def loop():
        while not done:
            work()

    threading.Thread(target=loop, name=name).start()


def search():
    """The time goes on a line that has no check point."""
    items = list(range(300000))

    def contains():
        return -1 in items  # searches

    def descend(depth):
        if depth:
            return descend(depth - 1)
        contains()
        time.sleep(0.001)  # rests

    repeat("searcher", lambda: descend(60))


def forked():
    if os.fork() == 0:
        search()


def waits():
    listener = socket.socket()
    listener.bind(("127.0.0.1", 0))
    listener.listen(1)
    poller = select.epoll()

    def serve():
        client = socket.create_connection(listener.getsockname())
        listener.accept()[0].close()
        client.close()
        poller.poll(0.002)  # polls

    repeat("server", serve)


def share():
    """One thread keeps the lock of a list while it sorts, and another wants it."""
    items = list(range(300000))
    repeat("sorter", items.sort)
    repeat("adder", lambda: (items.append(0), items.pop()))  # appends


def collect():
    repeat("collector", gc.collect)
    repeat("spinner", int)


def native():
    """A thread that C has made computes in a callback."""
    def spin(_):
        while not done:
            pass

    library, thread = ctypes.CDLL(None), ctypes.c_ulong()
    native.callback = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(spin)
    library.pthread_create(ctypes.byref(thread), None, native.callback, None)
    sys.stdin.read()
    done.append(True)
    library.pthread_join(thread, None)


def tasks():
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1, "pool") as pool:
        list(pool.map(lambda _: [time.sleep(0) for _ in range(3)], range(20)))
        sys.stdin.read()


def signalled():
    """A signal comes during one long call."""
    import signal

    signal.signal(signal.SIGALRM, lambda *_: None)
    signal.setitimer(signal.ITIMER_REAL, 0.01, 0.01)
    while not select.select([sys.stdin], [], [], 0)[0]:
        sum(range(5000000))  # sums
    signal.setitimer(signal.ITIMER_REAL, 0)


def unsafe_import():
    sys.path.insert(0, sys.argv[2])
    import unsafe


globals()[sys.argv[1]]()
sys.stdin.read()
done.append(True)
