import asyncio
import random


async def worker(name, jobs, log):
    while True:
        seconds = await jobs.get()
        await asyncio.sleep(seconds)
        log.append(f"{name}:{seconds:.1f}")
        jobs.task_done()


async def main():
    random.seed(5)
    jobs, log = asyncio.Queue(), []
    for _ in range(10):
        jobs.put_nowait(random.uniform(1, 9))
    workers = [asyncio.create_task(worker(name, jobs, log)) for name in "abc"]
    await jobs.join()
    for task in workers:
        task.cancel()
    print(log, await asyncio.gather(*workers, return_exceptions=True))


asyncio.run(main())
