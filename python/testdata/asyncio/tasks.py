import asyncio


async def work(result):
    print("in", asyncio.current_task().get_name(), len(asyncio.all_tasks()))
    return result


async def main():
    first = asyncio.create_task(work(1))
    second = asyncio.create_task(work(2), name="named")
    second.add_done_callback(lambda task: print("done", task.result()))
    print(asyncio.current_task().get_name(), first.done(), isinstance(first, asyncio.Future), asyncio.isfuture(first))
    try:
        first.result()
    except asyncio.InvalidStateError as error:
        print(error)
    print(await first, await second, await first, first.exception(), first.get_coro().__name__)
    for bad in work, 3:
        try:
            asyncio.ensure_future(bad)
        except TypeError as error:
            print(error)


print(asyncio.iscoroutinefunction(main), asyncio.iscoroutinefunction(print))
asyncio.run(main())
