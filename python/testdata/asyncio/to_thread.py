import asyncio
import contextvars
import threading
from concurrent.futures import ThreadPoolExecutor

request = contextvars.ContextVar("request", default="none")


def blocking(a, b=0):
    return a / b, threading.current_thread().name.partition("_")[0], request.get()


async def main():
    request.set("first")
    loop = asyncio.get_running_loop()
    print(await asyncio.to_thread(blocking, 1, b=2))
    print(await loop.run_in_executor(None, blocking, 3, 4))
    with ThreadPoolExecutor(2, "own") as pool:
        print(await asyncio.gather(*(loop.run_in_executor(pool, blocking, n, 2) for n in range(3))))
        print(await asyncio.wrap_future(pool.submit(abs, -1)))
    try:
        await asyncio.to_thread(blocking, 1)
    except ZeroDivisionError as error:
        print(error)


asyncio.run(main())
print(threading.active_count())
