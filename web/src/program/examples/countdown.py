import time
from threading import Thread

def count(n):
    while n > 0:
        n -= 1

start = time.time()
count(2_000_000)
print(f"one thread:  {time.time() - start:.3f} s")

start = time.time()
a = Thread(target=count, args=(1_000_000,))
b = Thread(target=count, args=(1_000_000,))
a.start()
b.start()
a.join()
b.join()
print(f"two threads: {time.time() - start:.3f} s")
