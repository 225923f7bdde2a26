import asyncio

balance = 0


async def deposit(lock):
    global balance
    async with lock:
        seen = balance
        await asyncio.sleep(0)
        balance = seen + 1


async def queue_up(lock, name):
    async with lock:
        print(name, "has it")


async def main():
    lock = asyncio.Lock()
    await asyncio.gather(*(deposit(asyncio.Lock()) for _ in range(5)))
    print(balance)
    await asyncio.gather(*(deposit(lock) for _ in range(5)))
    print(balance, await lock.acquire(), lock.locked())
    tasks = [asyncio.create_task(queue_up(lock, name)) for name in "abc"]
    await asyncio.sleep(0)
    print(repr(lock).partition("[")[2])
    lock.release()
    tasks[0].cancel()
    await queue_up(lock, "main")
    lock.release()


asyncio.run(main())
