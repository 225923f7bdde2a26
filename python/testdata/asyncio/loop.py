import asyncio


async def add(a, b):
    try:
        loop.run_until_complete(loop.create_future())
    except RuntimeError as error:
        print(error)
    return a + b


def fail():
    raise OSError("in a callback")


try:
    asyncio.get_running_loop()
except RuntimeError as error:
    print(error)
loop = asyncio.new_event_loop()
asyncio.set_event_loop(loop)
print(asyncio.get_event_loop() is loop, loop.run_until_complete(asyncio.gather(add(1, 2), add(3, 4))))
loop.set_exception_handler(lambda loop, context: print("handled", context["exception"]))
loop.call_soon(print, "one")
loop.call_soon(print, "never").cancel()
loop.call_soon(fail)
loop.call_soon(loop.stop)
loop.call_soon(lambda: loop.call_soon(print, "in the next run"))
loop.run_forever()
print(loop.is_running())
loop.run_until_complete(asyncio.sleep(0))
loop.close()
print(loop.is_closed())
loop.call_soon(print)
