import asyncio


async def produce(queue, name):
    for number in range(4):
        await queue.put(f"{name}{number}")
        print("put", name, number, queue.qsize())


async def consume(queue, name):
    while True:
        item = await queue.get()
        await asyncio.sleep(0)
        print(name, "got", item)
        queue.task_done()


async def main():
    queue = asyncio.Queue(maxsize=2)
    consumers = [asyncio.create_task(consume(queue, name)) for name in "XY"]
    await asyncio.gather(produce(queue, "a"), produce(queue, "b"))
    await queue.join()
    print(queue)
    for consumer in consumers:
        consumer.cancel()


asyncio.run(main())
