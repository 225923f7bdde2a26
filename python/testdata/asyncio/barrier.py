import asyncio


async def runner(name, barrier):
    try:
        for lap in range(3):
            print(name, "lap", lap, "place", await barrier.wait())
            if lap == 1 and name == "a":
                await barrier.abort()
    except asyncio.BrokenBarrierError as error:
        print(name, error)


async def main():
    barrier = asyncio.Barrier(3)
    await asyncio.gather(*(runner(name, barrier) for name in "abc"))
    print(barrier.broken, barrier.parties, barrier.n_waiting)
    await barrier.reset()
    print(barrier.broken)


asyncio.run(main())
