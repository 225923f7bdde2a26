# An early return leaves the lock held.
# Unless it is mended, it can end in deadlock on: 2.7 3.9 3.13 3.14t
import threading

MENDED = False
lock = threading.Lock()
items = []


def take():
    lock.acquire()
    if not items:
        if MENDED:
            lock.release()
        return
    items.pop()
    lock.release()


def give():
    with lock:
        items.append(1)


jobs = [give, take]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
