import threading
from concurrent.futures import ThreadPoolExecutor

started, gate = threading.Event(), threading.Event()
ran = []


def job(number):
    ran.append(number)
    started.set()
    gate.wait()


with ThreadPoolExecutor(1) as pool:
    results = pool.map(job, range(4), timeout=0.001)
    started.wait()
    try:
        next(results)
    except TimeoutError:
        print("too late")
    gate.set()
print(ran)
