from multiprocessing import Lock, Process, Value

def add(own, guarded, lock):
    for _ in range(50):
        with own.get_lock():
            own.value += 1
        with lock:
            guarded.value += 0.5

if __name__ == "__main__":
    own, guarded, lock = Value("i", 0), Value("d", 0, lock=False), Lock()
    workers = [Process(target=add, args=(own, guarded, lock)) for _ in range(3)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    print(own.value, guarded.value)
