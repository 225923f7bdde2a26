import asyncio


async def work(name, steps, error=None):
    try:
        for _ in range(steps):
            await asyncio.sleep(0)
    except asyncio.CancelledError:
        print(name, "cancelled")
        raise
    if error:
        raise error
    return name


async def main():
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(work(name, 2)) for name in "ab"]
        print(group)
    print([task.result() for task in tasks])
    try:
        group.create_task(work("late", 0))
    except RuntimeError as error:
        print(error)
    try:
        async with asyncio.TaskGroup() as group:
            group.create_task(work("c", 1, ValueError("c")))
            group.create_task(work("d", 1, KeyError("d")))
            group.create_task(work("e", 9))
            await work("body", 9)
    except ExceptionGroup as errors:
        print(errors, errors.exceptions, asyncio.current_task().cancelling())
    try:
        async with asyncio.TaskGroup() as group:
            group.create_task(work("f", 9))
            await work("body", 1, OSError("body"))
    except ExceptionGroup as errors:
        print(errors.exceptions)


asyncio.run(main())
