import threading

try:
    import queue
except ImportError:
    import Queue as queue

jobs, results = queue.Queue(), []


def worker():
    while True:
        n = jobs.get()
        if n is None:
            break
        results.append(sum(i ** 2 for i in range(n)))
        jobs.task_done()


for n in range(25000):
    jobs.put(n % 100)
jobs.put(None)
thread = threading.Thread(target=worker)
thread.start()
thread.join()
print(sum(results))
