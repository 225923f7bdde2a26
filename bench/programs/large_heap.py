"""A loop collects garbage now and then, beside many long-lived objects. Prints how late its timer is, on average."""

import asyncio
import gc
import time

import harness

args = harness.arguments("gc-freeze")
heap = [{"id": [n]} for n in range(600_000)]
if args.fix == "gc-freeze":
    gc.freeze()


async def main():
    delays, began = [], time.monotonic()
    for tick in range(int(100 * args.seconds)):
        await asyncio.sleep(began + tick / 100 - time.monotonic())
        delays.append(time.monotonic() - began - tick / 100)
        if tick % 40 == 10:
            gc.collect()
    harness.report_delay(delays)


asyncio.run(main())
