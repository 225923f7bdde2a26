import asyncio


async def main():
    for result in asyncio.as_completed([asyncio.sleep(delay, delay) for delay in (3, 1, 9, 2)], timeout=5):
        try:
            print(await result)
        except TimeoutError:
            print("too late")
    tasks = [asyncio.create_task(asyncio.sleep(delay, delay)) for delay in (2, 1)]
    async for task in asyncio.as_completed(tasks):
        print(tasks.index(task), task.result())


asyncio.run(main())
