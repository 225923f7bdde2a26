import threading

s = threading.Semaphore(0)
print(s.acquire(False), s.acquire(timeout=0.01))
s.release(2)
print([s.acquire(blocking=False) for _ in range(3)], repr(s).split(": ")[1])
bounded = threading.BoundedSemaphore(2)
print(bounded.acquire(), repr(bounded).split(": ")[1], bounded.release())
for call in bounded.release, lambda: threading.Semaphore(-1), lambda: s.release(0), lambda: s.acquire(False, 1):
    try:
        call()
    except ValueError as error:
        print(error)
