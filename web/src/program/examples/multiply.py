# Four threads take turns with one GIL.
# Four processes have one each.
import time
from multiprocessing import Process
from threading import Thread

def work():
    result = 0
    for i in range(100000000):
        result *= i

if __name__ == "__main__":
    for kind in Thread, Process:
        start = time.time()
        workers = [kind(target=work) for _ in range(4)]
        for worker in workers:
            worker.start()
        for worker in workers:
            worker.join()
        took = time.time() - start
        print(f"{kind.__name__}: {took:.2f} s")
