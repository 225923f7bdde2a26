import asyncio


async def forever(name):
    try:
        await asyncio.sleep(3600)
    except asyncio.CancelledError as error:
        print(name, "cancelled", error.args)
        if name != "stubborn":
            raise
        return "still here"
    finally:
        print(name, "cleans up")


async def main():
    unborn = asyncio.create_task(forever("unborn"))
    unborn.cancel()
    polite, stubborn, left = [asyncio.create_task(forever(name)) for name in ("polite", "stubborn", "left behind")]
    both = asyncio.gather(forever("x"), forever("y"))
    await asyncio.sleep(0)
    print(polite.cancel("enough"), stubborn.cancel(), polite.cancelled(), polite.cancelling())
    print(await asyncio.gather(unborn, polite, stubborn, return_exceptions=True))
    print(unborn.cancelled(), polite.cancelled(), stubborn.cancelled(), polite.cancel())
    both.cancel()
    try:
        await both
    except asyncio.CancelledError:
        print("gather", both.cancelled())


asyncio.run(main())
