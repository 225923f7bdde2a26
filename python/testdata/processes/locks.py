import multiprocessing

def attempt(*locks):
    print([(lock.acquire(False), lock.acquire(timeout=0.01)) for lock in locks])

if __name__ == "__main__":
    lock, rlock = multiprocessing.Lock(), multiprocessing.RLock()
    with lock, rlock, rlock:
        p = multiprocessing.Process(target=attempt, args=(lock, rlock))
        p.start()
        p.join()
    for each in lock, rlock:
        try:
            each.release()
        except (ValueError, AssertionError) as error:
            print(type(error).__name__, error)
    attempt(lock, rlock)
