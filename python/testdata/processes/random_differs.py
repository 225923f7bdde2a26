import multiprocessing
import random
import uuid

def draw(results):
    results.put((random.random(), uuid.uuid4().hex))

if __name__ == "__main__":
    random.seed(1)
    results = multiprocessing.Queue()
    workers = [multiprocessing.Process(target=draw, args=(results,)) for _ in range(3)]
    for worker in workers:
        worker.start()
    numbers, ids = zip(*[results.get() for _ in workers])
    print(len(set(numbers)), len(set(ids)), random.random())
