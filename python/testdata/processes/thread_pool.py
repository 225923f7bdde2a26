from multiprocessing import dummy
from multiprocessing.pool import ThreadPool

seen = []
with ThreadPool(3) as pool:
    print(pool.map(lambda n: seen.append(n) or n + 1, range(6)), sorted(seen))
    print(pool.apply_async(lambda: seen).get() is seen)
pool = dummy.Pool(2)
print(pool.starmap(divmod, [(7, 2), (9, 3)]))
pool.close()
pool.join()
