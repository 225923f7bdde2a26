# Two threads add to one number.
# Unless it is mended, it can end in raised on: 2.7 3.9 3.14t
import threading

MENDED = False
count = 0
lock = threading.Lock()


def add():
    global count
    for _ in range(2):
        if MENDED:
            with lock:
                count += 1
        else:
            count += 1


jobs = [add, add]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
assert count == 4
