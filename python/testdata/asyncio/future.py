import asyncio


async def main():
    loop = asyncio.get_running_loop()
    future = loop.create_future()
    print(future)
    removed = lambda done: print("never")
    future.add_done_callback(removed)
    print(future.remove_done_callback(removed))
    future.add_done_callback(lambda done: print("callback", done.result()))
    loop.call_soon(future.set_result, "a long result " * 5)
    print(len(await future), future)
    failed, dropped = asyncio.Future(), asyncio.Future()
    failed.set_exception(KeyError)
    dropped.cancel()
    print(failed, dropped, repr(failed.exception()))
    try:
        future.set_result(1)
    except asyncio.InvalidStateError as error:
        print(error)
    await dropped


asyncio.run(main())
