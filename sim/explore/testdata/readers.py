# The count of readers has no lock of its own.
# Unless it is mended, it can end in raised or deadlock on: 2.7 3.9 3.13 3.14t
import threading

MENDED = False
readers = 0
writing = False
room, turn = threading.Lock(), threading.Lock()


def read():
    global readers
    with turn if MENDED else threading.Lock():
        readers += 1
        if readers == 1:
            room.acquire()
    assert not writing
    with turn if MENDED else threading.Lock():
        readers -= 1
        if readers == 0:
            room.release()


def write():
    global writing
    with room:
        writing = True
        abs(0)
        writing = False


jobs = [read, read, write]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
