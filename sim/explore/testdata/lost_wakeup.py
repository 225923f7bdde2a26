# The notification can come before the wait.
# Unless it is mended, it can end in deadlock on: 2.7 3.9 3.13 3.14t
import threading

MENDED = False
ready = False
changed = threading.Condition()


def wait():
    with changed:
        if not (MENDED and ready):
            changed.wait()


def tell():
    global ready
    with changed:
        ready = True
        changed.notify()


jobs = [wait, tell]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
