# Each thread raises its flag, and spins until the other's is down.
# Unless it is mended, it can end in deadlock on: 2.7 3.9 3.13 3.14t
import functools
import threading
import time

MENDED = False
wants = [False, False]


def enter(me):
    wants[me] = True
    time.sleep(0)
    while wants[1 - me] and (not MENDED or me == 1):
        time.sleep(0.001)
    wants[me] = False


jobs = [functools.partial(enter, me) for me in range(2)]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
