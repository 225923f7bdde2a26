import asyncio


async def download(limit, number):
    async with limit:
        print("start", number, limit.locked())
        for _ in range(number % 3 + 1):
            await asyncio.sleep(0)
        print("end", number)


async def main():
    limit = asyncio.BoundedSemaphore(2)
    tasks = [asyncio.create_task(download(limit, number)) for number in range(7)]
    await asyncio.sleep(0)
    await asyncio.sleep(0)
    tasks[2].cancel()
    await asyncio.wait(tasks)
    print(repr(limit).partition("[")[2])
    limit.release()


asyncio.run(main())
