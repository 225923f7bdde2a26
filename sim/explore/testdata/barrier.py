# A second phase begins before the first has ended everywhere.
# Unless it is mended, it can end in raised on: 2.7 3.9 3.13 3.14t
import functools
import threading

MENDED = False
cells = [0, 0]
barrier = threading.Barrier(2)


def step(me):
    cells[me] = 1
    barrier.wait()
    assert cells[1 - me] == 1
    if MENDED:
        barrier.wait()
    cells[me] = 2


jobs = [functools.partial(step, me) for me in range(2)]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
