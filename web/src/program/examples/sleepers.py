# A thread that waits does not hold the GIL,
# and it starts much sooner than a process.
import time
from multiprocessing import Process
from threading import Thread

def work():
    time.sleep(2)

if __name__ == "__main__":
    for kind in Thread, Process:
        start = time.time()
        workers = [kind(target=work)
                   for _ in range(400)]
        for worker in workers:
            worker.start()
        for worker in workers:
            worker.join()
        took = time.time() - start
        print(f"{kind.__name__}: {took:.2f} s")
