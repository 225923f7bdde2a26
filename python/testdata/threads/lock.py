import threading

lock = threading.Lock()
print(lock.locked(), lock.acquire(), lock.locked(), lock.acquire(False), lock.acquire(timeout=0.01), lock.acquire(timeout=0))
lock.release()
with lock as value:
    print(value, lock.locked(), repr(lock).split(" at ")[0])
for call in lock.release, lambda: lock.acquire(False, 1), lambda: lock.acquire(timeout=-2), lambda: lock.acquire(timeout=None):
    try:
        call()
    except Exception as error:
        print(type(error).__name__)
try:
    with lock:
        raise ValueError
except ValueError:
    print(lock.locked())
