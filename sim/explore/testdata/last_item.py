# A list is emptied between the test and the pop. 3.13 has no check between them.
# Unless it is mended, it can end in raised on: 2.7 3.9 3.14t
import threading

MENDED = False
items = [1]


def take():
    if MENDED:
        try:
            items.pop()
        except IndexError:
            pass
    elif items:
        items.pop()


jobs = [take, take]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
