import asyncio

stock = 3


async def buy(name):
    global stock
    if stock > 0:
        await asyncio.sleep(0)
        stock -= 1
        return name


async def main():
    print(await asyncio.gather(*map(buy, "abcde")), stock)


asyncio.run(main())
