import asyncio


async def child(name):
    try:
        await asyncio.Event().wait()
    finally:
        await asyncio.sleep(0)
        print(name, "has cleaned up")


async def parent():
    async with asyncio.TaskGroup() as outer:
        outer.create_task(child("outer"))
        async with asyncio.TaskGroup() as inner:
            inner.create_task(child("inner"))


async def main():
    task = asyncio.create_task(parent())
    for _ in range(3):
        await asyncio.sleep(0)
    task.cancel("stop")
    try:
        await task
    except asyncio.CancelledError as error:
        print(error.args, task.cancelled())


asyncio.run(main())
