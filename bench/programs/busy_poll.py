"""An event loop polls a pool's results with asyncio.sleep(0). Prints the results a second."""

import asyncio
import os
import time
from concurrent.futures import ThreadPoolExecutor

import harness

args = harness.arguments("stop-polling")
pool, results = ThreadPoolExecutor(8), []


def fetch():
    for _ in range(40):
        os.stat(".")
    time.sleep(0.02)


async def keep_fetching(end):
    while time.monotonic() < end:
        future = pool.submit(fetch)
        if args.fix == "stop-polling":
            await asyncio.wrap_future(future)
        while not future.done() and time.monotonic() < end:
            await asyncio.sleep(0)
        results.append(future.done())


async def main():
    await asyncio.gather(*(keep_fetching(time.monotonic() + args.seconds) for _ in range(16)))


asyncio.run(main())
harness.report_rate(max(sum(results), 1), args.seconds)
