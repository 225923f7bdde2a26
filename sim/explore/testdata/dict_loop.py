# A dict grows while another thread goes through it.
# Unless it is mended, it can end in raised on: 2.7 3.9 3.13 3.14t
import threading

MENDED = False
table = {1: 1, 2: 2}


def total():
    for key in list(table) if MENDED else table:
        table[key]


def grow():
    table[3] = 3


jobs = [total, grow]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
