"""Tasks that do random things to one another. Each line shows the order in which all of it happened."""
import asyncio
import random


async def trial(seed):
    source = random.Random(seed)
    log, tasks = [], []
    lock, limit, event, changed, queue = asyncio.Lock(), asyncio.Semaphore(2), asyncio.Event(), asyncio.Condition(), asyncio.Queue(1)

    def spawn(name, depth, start=asyncio.create_task):
        tasks.append(start(actor(name, depth - 1)))
        return tasks[-1]

    async def act(name, depth):
        match source.randrange(18 if depth else 10):
            case 0:
                await asyncio.sleep(0)
            case 1:
                await queue.put(name)
            case 2:
                log.append(await queue.get())
                queue.task_done()
            case 3:
                event.clear() if event.is_set() else event.set()
            case 4:
                await event.wait()
            case 5:
                source.choice(tasks).cancel()
            case 6:
                async with changed:
                    await changed.wait()
            case 7:
                async with changed:
                    changed.notify(source.randint(1, 2))
            case 8:
                await queue.join()
            case 9:
                raise KeyError(name)
            case 10 | 11:
                async with source.choice([lock, limit]):
                    await asyncio.sleep(0)
                    await act(name, 0)
            case 12:
                await asyncio.gather(spawn(name + "g", depth), spawn(name + "h", depth), return_exceptions=source.random() < 0.5)
            case 13:
                await asyncio.shield(spawn(name + "s", depth))
            case 14:
                when = source.choice([asyncio.FIRST_COMPLETED, asyncio.FIRST_EXCEPTION, asyncio.ALL_COMPLETED])
                await asyncio.wait([spawn(name + "v", depth), spawn(name + "w", depth)], return_when=when)
            case 15:
                async with asyncio.TaskGroup() as group:
                    spawn(name + "t", depth, group.create_task)
                    await act(name, 0)
            case 16:
                async with asyncio.timeout(0):
                    await act(name, depth - 1)
            case 17:
                await asyncio.wait_for(spawn(name + "f", depth), source.choice([0, 3600]))

    async def actor(name, depth):
        for _ in range(3):
            try:
                await act(name, depth)
                log.append(name)
            except BaseException as error:
                log.append(f"{name}!{type(error).__name__[0]}")
                if source.random() < 0.5:
                    raise

    for name in "ABCDE":
        spawn(name, 3)
    while not all(task.done() for task in tasks) and len(log) < 500:
        for _ in range(4):
            await asyncio.sleep(0)
            log.append(".")
        source.choice([task for task in tasks if not task.done()] or tasks).cancel()
    print(seed, *log, sum(task.cancelled() or task.exception() is not None for task in tasks))


async def main():
    asyncio.get_running_loop().set_exception_handler(lambda loop, context: None)
    for seed in *range(20), 190, 275, 280:  # the last three cancel the first task in line for the lock
        await trial(seed)


asyncio.run(main())
