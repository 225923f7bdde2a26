# Two threads wait, and only one is woken.
# Unless it is mended, it can end in deadlock on: 2.7 3.9 3.13 3.14t
import threading

MENDED = False
is_open = False
changed = threading.Condition()


def enter():
    with changed:
        while not is_open:
            changed.wait()


def unlock():
    global is_open
    with changed:
        is_open = True
        changed.notify(2 if MENDED else 1)


jobs = [enter, enter, unlock]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
