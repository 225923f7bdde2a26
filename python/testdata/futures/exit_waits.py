import atexit
import threading
from concurrent.futures import ThreadPoolExecutor

gate = threading.Event()
atexit.register(print, "last")
pool = ThreadPoolExecutor(1)
pool.submit(gate.wait)
for number in range(3):
    pool.submit(print, "job", number)
print("main ends")
gate.set()
