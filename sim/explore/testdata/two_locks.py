# Two locks are taken in opposite orders. On 3.13 only a thread that has waited for the first can stop before the second.
# Unless it is mended, it can end in deadlock on: 2.7 3.9 3.13 3.14t
import threading

MENDED = False
a, b = threading.Lock(), threading.Lock()


def work():
    pass


def forward():
    for _ in range(2):
        with a, b:
            work()


def backward():
    first, second = (a, b) if MENDED else (b, a)
    with first, second:
        work()


jobs = [forward, backward]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
