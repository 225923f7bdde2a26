import asyncio


async def say(delay, text):
    await asyncio.sleep(delay)
    print(f"{asyncio.get_running_loop().time() - start:.0f} {text}")


async def main():
    global start
    start = asyncio.get_running_loop().time()
    await say(1, "one")
    await say(2, "after another")
    await asyncio.gather(say(3, "slow"), say(1, "quick"), say(2, "between"))


asyncio.run(main())
