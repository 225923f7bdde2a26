import multiprocessing

def prepare(shared):
    global total
    total = shared

def add(n):
    with total.get_lock():
        total.value += n
    return "PoolWorker-" in multiprocessing.current_process().name

if __name__ == "__main__":
    counter = multiprocessing.Value("i", 0)
    pool = multiprocessing.Pool(3, initializer=prepare, initargs=(counter,))
    results = [pool.apply_async(add, (n,)) for n in range(10)]
    pool.close()
    pool.join()
    print(counter.value, all(result.get() for result in results), "total" in globals())
