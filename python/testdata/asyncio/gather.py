import asyncio


async def factorial(name, number):
    product = 1
    for factor in range(2, number + 1):
        print(f"{name}: times {factor}")
        await asyncio.sleep(0)
        product *= factor
    return product


async def fail():
    raise ValueError("no")


async def main():
    print(await asyncio.gather(factorial("A", 2), factorial("B", 3), factorial("C", 4)))
    print(await asyncio.gather(), await asyncio.gather(fail(), asyncio.sleep(0, "fine"), return_exceptions=True))
    survivor = asyncio.create_task(factorial("D", 6))
    try:
        await asyncio.gather(survivor, fail())
    except ValueError as error:
        print("caught", error, survivor.done())
    print(await asyncio.gather(survivor, survivor))
    return "end"


print(asyncio.run(main()))
