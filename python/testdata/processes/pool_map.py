import functools
from multiprocessing import Pool

def power(x, y=2):
    return x**y

if __name__ == "__main__":
    with Pool(2) as pool:
        print(pool.map(power, range(10)), pool.map(power, []))
        print(pool.map(functools.partial(power, y=3), iter([1, 2, 3]), chunksize=2))
        print(pool.starmap(power, [(2, 3), (3, 2)]))
        print(list(pool.imap(power, range(5), 2)), sorted(pool.imap_unordered(abs, [-2, 1, -3])))
        print(pool.apply(power, (2,), {"y": 10}))
