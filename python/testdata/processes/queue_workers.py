from multiprocessing import Process, Queue

def square(jobs, results):
    for n in iter(jobs.get, None):
        results.put(n * n)

if __name__ == "__main__":
    jobs, results = Queue(maxsize=2), Queue()
    workers = [Process(target=square, args=(jobs, results)) for _ in range(3)]
    for worker in workers:
        worker.start()
    for n in [*range(10), None, None, None]:
        jobs.put(n)
    print(sorted(results.get() for _ in range(10)))
    for worker in workers:
        worker.join()
