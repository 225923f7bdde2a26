"""The parts of the built-in functions that are coroutines."""


async def await_or(awaitable, default):
    try:
        return await awaitable
    except StopAsyncIteration:
        return default
