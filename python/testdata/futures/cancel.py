import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor

started, gate = threading.Event(), threading.Event()


def block():
    started.set()
    return gate.wait()


pool = ThreadPoolExecutor(1)
running = pool.submit(block)
waiting = [pool.submit(print, "never") for _ in range(3)]
started.wait()
waiting[0].add_done_callback(lambda future: print("callback", future.cancelled()))
print(running.running(), running.cancel(), waiting[0].cancel(), waiting[0].cancel(), waiting[0].done())
try:
    running.result(timeout=0.001)
except TimeoutError as error:
    print(repr(error))
pool.shutdown(wait=False, cancel_futures=True)
gate.set()
print(running.result(), [future.cancelled() for future in waiting], issubclass(CancelledError, Exception))
waiting[1].result()
