"""Counts the passes of the loop that each way of waiting takes."""
import asyncio

passes = 0


def count(loop):
    global passes
    passes += 1
    loop.call_soon(count, loop)


async def job():
    await asyncio.sleep(0)


async def in_group():
    async with asyncio.TaskGroup() as group:
        group.create_task(job())


async def each_completed():
    for result in asyncio.as_completed([job()]):
        await result


async def too_late():
    try:
        await asyncio.wait_for(job(), 0)
    except TimeoutError:
        pass


async def main():
    count(asyncio.get_running_loop())
    for name, start in {
        "call": job,
        "task": lambda: asyncio.create_task(job()),
        "gather": lambda: asyncio.gather(job(), job()),
        "shield": lambda: asyncio.shield(job()),
        "wait": lambda: asyncio.wait([asyncio.create_task(job())]),
        "wait_for": lambda: asyncio.wait_for(job(), 1000),
        "too late": too_late,
        "group": in_group,
        "as_completed": each_completed,
    }.items():
        before = passes
        await start()
        print(name, passes - before)


asyncio.run(main())
