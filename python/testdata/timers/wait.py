import asyncio


async def after(delay):
    await asyncio.sleep(delay)
    if delay == 4:
        raise ValueError(delay)


async def main():
    pending = tasks = [asyncio.create_task(after(delay), name=delay) for delay in (8, 1, 4, 2, 6)]
    for options in {"return_when": asyncio.FIRST_COMPLETED}, {"timeout": 2}, {"return_when": asyncio.FIRST_EXCEPTION}, {}:
        done, pending = await asyncio.wait(pending, **options)
        print(sorted(task.get_name() for task in done), len(pending))
    print([task.exception() for task in tasks])
    await asyncio.wait([])


asyncio.run(main())
