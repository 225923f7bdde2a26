# Each thread waits for the other before it says that it has come.
# Unless it is mended, it can end in deadlock on: 2.7 3.9 3.13 3.14t
import threading

MENDED = False
a_came, b_came = threading.Semaphore(0), threading.Semaphore(0)


def a():
    if MENDED:
        a_came.release()
    b_came.acquire()
    a_came.release()


def b():
    a_came.acquire()
    b_came.release()


jobs = [a, b]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
