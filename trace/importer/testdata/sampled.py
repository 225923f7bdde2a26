"""Two threads that compute and one that naps, for Python 3.15's sampling profiler."""
import threading
import time


def spin(end):
    while time.monotonic() < end:
        pass


def nap(end):
    while time.monotonic() < end:
        time.sleep(0.01)


end = time.monotonic() + 0.3
threads = [threading.Thread(target=work, args=(end,)) for work in (spin, spin, nap)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
