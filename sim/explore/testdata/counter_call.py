# A call comes between the read and the write.
# Unless it is mended, it can end in raised on: 2.7 3.9 3.13 3.14t
import threading

MENDED = False
count = 0
shared = threading.Lock()


def one():
    return 1


def add():
    global count
    with shared if MENDED else threading.Lock():
        count += one()


jobs = [add, add]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
assert count == 2
