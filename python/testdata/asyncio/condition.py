import asyncio


async def consume(name, changed, items, ready):
    await ready.wait()
    async with changed:
        await changed.wait_for(lambda: items)
        print(name, "takes", items.pop())


async def main():
    changed, ready, items = asyncio.Condition(), asyncio.Event(), []
    consumers = [asyncio.create_task(consume(name, changed, items, ready)) for name in "abcd"]
    await asyncio.sleep(0)
    ready.set()
    print(ready.is_set(), await ready.wait())
    ready.clear()
    for number in range(3):
        await asyncio.sleep(0)
        async with changed:
            items.append(number)
            print("made", number)
            changed.notify_all() if number else changed.notify()
    await asyncio.wait(consumers[:3])
    consumers[3].cancel()
    await asyncio.wait(consumers)
    print(changed.locked())
    changed.notify()


asyncio.run(main())
