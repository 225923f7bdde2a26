import asyncio
import contextvars

calls = contextvars.ContextVar("calls", default=0)


async def count():
    calls.set(calls.get() + 1)
    return calls.get(), asyncio.get_running_loop()


with asyncio.Runner() as runner:
    (first, loop), (second, same) = runner.run(count()), runner.run(count())
print(first, second, loop is same, loop.is_closed(), asyncio.run(count())[0])
asyncio.run(42)
