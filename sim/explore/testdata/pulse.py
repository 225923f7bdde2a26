# An event is cleared before the waiter has come.
# Unless it is mended, it can end in deadlock on: 2.7 3.9 3.13 3.14t
import threading

MENDED = False
go = threading.Event()


def signal():
    go.set()
    if not MENDED:
        go.clear()


jobs = [go.wait, signal]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
