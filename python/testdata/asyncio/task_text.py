import asyncio


def report(task):
    print(task)


async def wait(future):
    print(asyncio.current_task())
    return await future


async def main():
    future = asyncio.Future()
    first = asyncio.create_task(wait(future))
    second = asyncio.create_task(wait(asyncio.Future()), name="second")
    print(first)
    await asyncio.sleep(0)
    for _ in range(3):
        first.add_done_callback(report)
        print(first)
    second.cancel()
    print(second)
    future.set_result(7)
    await asyncio.wait([first, second])
    print(second)


asyncio.run(main())
