# A method that holds the lock calls another that takes it.
# Unless it is mended, it can end in deadlock on: 2.7 3.9 3.13 3.14t
import threading

MENDED = False
lock = threading.RLock() if MENDED else threading.Lock()


def inner():
    with lock:
        pass


def outer():
    with lock:
        inner()


jobs = [outer, inner]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
