from concurrent.futures import Future, ThreadPoolExecutor

with ThreadPoolExecutor(max_workers=3) as pool:
    futures = [pool.submit(pow, n, 2) for n in range(6)]
    keyed = pool.submit(dict, fn=1, self=2)
print([future.result() for future in futures], keyed.result())
first = futures[0]
print(isinstance(first, Future), first.done(), first.running(), first.cancelled(), first.exception(), first.cancel())
print(repr(first).partition(" state=")[2])
try:
    pool.submit(print)
except RuntimeError as error:
    print(error)
for workers in 0, -1:
    try:
        ThreadPoolExecutor(workers)
    except ValueError as error:
        print(error)
