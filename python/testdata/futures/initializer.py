import logging
import threading
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor

local = threading.local()
together = threading.Barrier(2)


def connect(prefix):
    local.session = prefix + threading.current_thread().name


def fetch(_):
    together.wait()
    return local.session


with ThreadPoolExecutor(2, initializer=connect, initargs=("session of ",)) as pool:
    print(sorted(pool.map(fetch, range(2))))

logging.disable()
with ThreadPoolExecutor(1, initializer=connect) as pool:
    for attempt in range(2):
        try:
            pool.submit(print).result()
        except BrokenExecutor as error:
            print(type(error).__name__, error)
