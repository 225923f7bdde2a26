import asyncio


async def save(gate):
    await gate.wait()
    print("saved")
    return 7


async def main():
    gate = asyncio.Event()
    inner = asyncio.create_task(save(gate))

    async def request():
        return await asyncio.shield(inner)

    outer = asyncio.create_task(request())
    await asyncio.sleep(0)
    outer.cancel()
    await asyncio.wait([outer])
    print(outer.cancelled(), inner.done())
    gate.set()
    print(await request(), await request())


asyncio.run(main())
