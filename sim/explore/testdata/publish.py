# The flag is raised before the data is there.
# Unless it is mended, it can end in raised on: 2.7 3.9 3.13 3.14t
import threading

MENDED = False
ready = False
data = None


def load():
    global ready, data
    ready = not MENDED
    data = sorted([2, 1])
    ready = True


def use():
    while not ready:
        pass
    assert data == [1, 2]


jobs = [use, load]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
