import asyncio

loop = asyncio.new_event_loop()


def tick(left):
    print("tick", left)
    loop.call_later(2, tick, left - 1) if left else loop.stop()


loop.call_later(3, print, "later")
loop.call_at(loop.time() + 1, print, "at")
dropped = loop.call_later(2.5, print, "never")
dropped.cancel()
loop.call_soon(tick, 2)
loop.run_forever()
print(dropped.cancelled())
loop.close()
