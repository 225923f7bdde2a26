import asyncio


async def main():
    for kind in asyncio.Queue, asyncio.LifoQueue, asyncio.PriorityQueue:
        queue = kind(3)
        try:
            for item in 2, 3, 1, 4:
                queue.put_nowait(item)
        except asyncio.QueueFull:
            print(queue, queue.full(), [queue.get_nowait() for _ in range(3)], queue.empty())
    getter = asyncio.create_task(queue.get())
    await asyncio.sleep(0)
    queue.shutdown()
    print(await asyncio.gather(getter, queue.put(1), return_exceptions=True))
    asyncio.Queue().get_nowait()


asyncio.run(main())
