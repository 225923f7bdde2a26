"""One task of an event loop makes a blocking call of 50 ms. Prints how late another task's timer is, on average."""

import asyncio
import time

import harness

args = harness.arguments("off-loop")


def fetch_profile():
    time.sleep(0.05)


async def serve_profiles():
    while True:
        await asyncio.to_thread(fetch_profile) if args.fix == "off-loop" else fetch_profile()
        await asyncio.sleep(0.03)


async def main():
    profiles, delays, began = asyncio.create_task(serve_profiles()), [], time.monotonic()
    for tick in range(int(100 * args.seconds)):
        await asyncio.sleep(began + tick / 100 - time.monotonic())
        delays.append(time.monotonic() - began - tick / 100)
    profiles.cancel()
    harness.report_delay(delays)


asyncio.run(main())
