import time
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures import ThreadPoolExecutor

def squares(n):
    total = 0
    for i in range(n):
        total += i * i
    return total

def measure(executor):
    start = time.time()
    with executor(max_workers=2) as pool:
        list(pool.map(squares, [2_000_000] * 2))
    took = time.time() - start
    print(f"{executor.__name__}: {took:.2f} s")

if __name__ == "__main__":
    measure(ThreadPoolExecutor)
    measure(ProcessPoolExecutor)
