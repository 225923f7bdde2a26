# The queue is emptied between empty() and get().
# Unless it is mended, it can end in deadlock on: 2.7 3.9 3.13 3.14t
import threading
try:
    import queue
except ImportError:
    import Queue as queue

MENDED = False
work = queue.Queue()
work.put(1)


def drain():
    while not work.empty():
        try:
            work.get(block=not MENDED)
        except queue.Empty:
            return


jobs = [drain, drain]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
