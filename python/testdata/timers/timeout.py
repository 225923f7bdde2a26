import asyncio


async def slow():
    try:
        return await asyncio.sleep(10, "slow")
    finally:
        print("slow ends")


async def main():
    print(await asyncio.wait_for(slow(), 11), await asyncio.wait_for(slow(), None))
    try:
        async with asyncio.timeout(2) as outer:
            try:
                async with asyncio.timeout(5) as inner:
                    await slow()
            except TimeoutError:
                print("the wrong one")
    except TimeoutError as error:
        print(outer.expired(), inner.expired(), type(error.__cause__).__name__, outer)
    async with asyncio.timeout(1) as limit:
        limit.reschedule(limit.when() + 20)
        await slow()
    task = asyncio.create_task(slow())
    try:
        await asyncio.wait_for(asyncio.shield(task), 1)
    except asyncio.TimeoutError:
        print("shielded", task.done())
    await asyncio.wait_for(task, timeout=1)


asyncio.run(main())
