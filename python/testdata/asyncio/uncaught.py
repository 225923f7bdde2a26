import asyncio
import sys


async def parse(text):
    await asyncio.sleep(0)
    return int(text)


async def leave():
    sys.exit(4)


async def main():
    nested = parse("1")
    try:
        asyncio.run(nested)
    except RuntimeError as error:
        print(error, await nested)
    await asyncio.create_task(parse("x"))


try:
    asyncio.run(leave())
except SystemExit as error:
    print(error.code)
asyncio.run(main())
