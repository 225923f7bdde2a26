import asyncio
from contextlib import AsyncExitStack, aclosing, asynccontextmanager


async def ticks(count):
    try:
        for number in range(count):
            await asyncio.sleep(0)
            yield number
    finally:
        print("ticks closed")


class Ready:
    def __await__(self):
        yield from asyncio.sleep(0).__await__()
        return "ready"


@asynccontextmanager
async def connection(name):
    print("open", name)
    try:
        yield name.upper()
    except KeyError as error:
        print("swallowed", error)
    finally:
        await asyncio.sleep(0)
        print("close", name)


async def main():
    print([number * 2 async for number in ticks(3)], await Ready(), await asyncio.gather(Ready()))
    async with aclosing(ticks(9)) as numbers:
        print(await anext(numbers))
    async with AsyncExitStack() as stack:
        print([await stack.enter_async_context(connection(name)) for name in "ab"])
        stack.push_async_callback(asyncio.sleep, 0)
        stack.callback(print, "callback")
        raise KeyError("k")
    print("after")


asyncio.run(main())
