import threading

lock = threading.RLock()


def from_other(call):
    def attempt():
        try:
            print(call())
        except RuntimeError as error:
            print(error)

    t = threading.Thread(target=attempt)
    t.start()
    t.join()


def descend(n):
    with lock:
        return n and n + descend(n - 1)


print(descend(10))
with lock, lock:
    from_other(lambda: lock.acquire(blocking=False))
    from_other(lambda: lock.acquire(timeout=0.01))
    from_other(lock.release)
from_other(lock.acquire)
