import sys
from concurrent.futures import ThreadPoolExecutor


def load(name):
    raise KeyError(name)


with ThreadPoolExecutor() as pool:
    future = pool.submit(load, "missing")
    print(repr(future.exception()), repr(future).partition(" state=")[2])
    print(repr(pool.submit(sys.exit, 3).exception()))
future.result()
