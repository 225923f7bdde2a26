# The balance is checked under the lock, but spent under it later.
# Unless it is mended, it can end in raised on: 2.7 3.9 3.13 3.14t
import threading

MENDED = False
balance = 100
lock = threading.RLock()


def withdraw():
    global balance
    with lock:
        enough = balance >= 70
    with lock:
        if enough and (not MENDED or balance >= 70):
            balance -= 70


jobs = [withdraw, withdraw]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
assert balance == 30
