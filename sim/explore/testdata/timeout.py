# A wait may expire, and nobody looks whether it did.
# Unless it is mended, it can end in raised on: 2.7 3.9 3.13 3.14t
import threading

MENDED = False
results = []
done = threading.Event()


def work():
    results.append(1)
    done.set()


def collect():
    while not done.wait(0.01) and MENDED:
        pass
    assert results == [1]


jobs = [collect, work]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
