# A task waits for another that has no worker to run it.
# Unless it is mended, it can end in deadlock on: 2.7 3.9 3.13 3.14t
from concurrent.futures import ThreadPoolExecutor

MENDED = False
pool = ThreadPoolExecutor(1)


def outer():
    return abs(-1) if MENDED else pool.submit(abs, -1).result()


assert pool.submit(outer).result() == 1
pool.shutdown()
