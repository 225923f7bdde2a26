# Three threads each take 1 from 100.
import time
from threading import Lock, Thread

lock = Lock()

def careless():
    global n
    temp = n
    time.sleep(0.1)  # the others read the same n
    n = temp - 1

def careful():
    with lock:
        careless()

for work in careful, careless:
    n = 100
    threads = [Thread(target=work) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    print(work.__name__, n)
