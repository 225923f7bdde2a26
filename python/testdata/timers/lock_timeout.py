import asyncio


async def use(lock, name, patience):
    try:
        await asyncio.wait_for(lock.acquire(), patience)
    except TimeoutError:
        print(name, "gives up")
        return
    print(name, "has it")
    await asyncio.sleep(3)
    lock.release()


async def main():
    for lock in asyncio.Lock(), asyncio.Semaphore(2):
        await asyncio.gather(*(use(lock, name, patience) for name, patience in zip("abcde", (1, 2, 4, 5, 8))))
        print(lock.locked())


asyncio.run(main())
