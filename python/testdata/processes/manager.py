import multiprocessing

def record(n, table, items, total, lock, done):
    table[n] = n * n
    items.append(n)
    with lock:
        total.value += n
    done.put(n)

if __name__ == "__main__":
    with multiprocessing.Manager() as manager:
        table, items, total, done = manager.dict(), manager.list(), manager.Value("i", 0), manager.Queue()
        lock = manager.Lock()
        with multiprocessing.Pool(2) as pool:
            pool.starmap(record, [(n, table, items, total, lock, done) for n in range(4)])
        print(sorted(table.items()), sorted(items), len(items), total.value, done.qsize())
        nested = manager.dict(a=[])
        nested["a"].append(1)
        print(nested, "a" in nested, dict(nested))
