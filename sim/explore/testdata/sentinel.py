# Two consumers get one sentinel.
# Unless it is mended, it can end in deadlock on: 2.7 3.9 3.13 3.14t
import threading
try:
    import queue
except ImportError:
    import Queue as queue

MENDED = False
work = queue.Queue()


def consume():
    while work.get() is not None:
        pass


def produce():
    for item in [1, None, None] if MENDED else [1, None]:
        work.put(item)


jobs = [consume, consume, produce]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
