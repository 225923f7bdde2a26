# A consumer does not look again after its wait.
# Unless it is mended, it can end in raised on: 2.7 3.9 3.13 3.14t
import threading

MENDED = False
items = []
changed = threading.Condition()


def consume():
    with changed:
        while not items:
            changed.wait()
            if not MENDED:
                break
        items.pop()


def produce():
    for item in range(2):
        with changed:
            items.append(item)
            changed.notify_all()


jobs = [consume, consume, produce]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
