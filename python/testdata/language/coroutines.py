class Pause:
    def __await__(self):
        return (yield "paused")


class Resource:
    async def __aenter__(self):
        return await Pause()

    async def __aexit__(self, *details):
        print("released")


async def numbers():
    for n in range(2):
        await Pause()
        yield n


async def main():
    async with Resource() as value:
        async for n in numbers():
            print(value, n)
    return [n async for n in numbers()], await anext(aiter(numbers()))


task = main()
try:
    print(task.send(None))
    while True:
        print(task.send("sent"))
except StopIteration as stop:
    print(stop.value)
