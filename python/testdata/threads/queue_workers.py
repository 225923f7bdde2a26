import queue
import threading

jobs, results = queue.Queue(3), queue.Queue()


def work():
    while True:
        n = jobs.get()
        results.put(n * n)
        jobs.task_done()


for _ in range(3):
    threading.Thread(target=work, daemon=True).start()
for n in range(30):
    jobs.put(n)
jobs.join()
print(sum(results.get() for _ in range(results.qsize())), jobs.unfinished_tasks)
try:
    jobs.task_done()
except ValueError as error:
    print(error)
