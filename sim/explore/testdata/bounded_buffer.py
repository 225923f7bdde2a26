# The producer waits for room while it holds the buffer.
# Unless it is mended, it can end in deadlock on: 2.7 3.9 3.13 3.14t
import threading

MENDED = False
buffer = []
mutex, room, full = threading.Lock(), threading.Semaphore(1), threading.Semaphore(0)


def produce():
    for item in range(2):
        first, second = (room, mutex) if MENDED else (mutex, room)
        first.acquire()
        second.acquire()
        buffer.append(item)
        mutex.release()
        full.release()


def consume():
    for item in range(2):
        full.acquire()
        with mutex:
            assert buffer.pop(0) == item
        room.release()


jobs = [produce, consume]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
