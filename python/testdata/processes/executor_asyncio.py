import asyncio
import multiprocessing
from concurrent.futures import ProcessPoolExecutor

def prepare(n):
    global offset
    offset = n

def total(n):
    return sum(range(n)) + offset

async def main():
    loop = asyncio.get_running_loop()
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), prepare, (1000,)) as pool:
        print(await asyncio.gather(*(loop.run_in_executor(pool, total, n) for n in (10, 20, 30))))

if __name__ == "__main__":
    asyncio.run(main())
