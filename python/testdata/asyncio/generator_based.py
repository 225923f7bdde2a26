import asyncio
import inspect
import types


@types.coroutine
def ask(question):
    return (yield question)


async def talk():
    return await ask("name?") + await ask("age?")


@types.coroutine
def pause(result):
    yield
    return (yield from asyncio.sleep(0, result))


def plain():
    yield


async def main():
    print(await pause(1), await asyncio.gather(pause(2), pause(3)))
    try:
        await plain()
    except TypeError as error:
        print(type(error))


conversation = talk()
print(conversation.send(None), conversation.send("Ann"))
try:
    conversation.send("7")
except StopIteration as stop:
    print(stop.value)
print(type(ask(1)), list(ask(1)), inspect.isawaitable(ask(1)), inspect.isawaitable(plain()))
asyncio.run(main())
