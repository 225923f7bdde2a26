# Queues, locks, timeouts, the clock, and the order of a set.
import queue
import threading
import time

jobs, lock, seen = queue.Queue(2), threading.Lock(), set()


def work():
    try:
        while True:
            word = jobs.get(timeout=0.01)
            with lock:
                time.sleep(0.002)
                seen.add(word)
    except queue.Empty:
        print(threading.current_thread().name, time.monotonic(), seen)


for _ in range(3):
    threading.Thread(target=work).start()
for word in "the same on every machine and every day".split():
    jobs.put(word)
