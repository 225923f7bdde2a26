import asyncio
import time

async def tick():
    for _ in range(6):
        await asyncio.sleep(0.01)
        print(f"tick at {time.time() - start:.2f} s")

async def block():
    await asyncio.sleep(0.025)
    time.sleep(0.05)  # try "await asyncio.sleep"

async def main():
    await asyncio.gather(tick(), block())

start = time.time()
asyncio.run(main())
