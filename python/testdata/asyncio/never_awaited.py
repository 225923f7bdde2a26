import asyncio
import warnings


class Greeter:
    async def greet(self, name):
        print("hello", name)


async def main():
    asyncio.sleep(1)
    for name in "ab":
        Greeter().greet(name=name)
    for name in "cd":
        kept = Greeter().greet(name)
        break
    await kept
    with warnings.catch_warnings(record=True) as caught:
        main()
    print([str(warning.message) for warning in caught])
    with warnings.catch_warnings(action="ignore"):
        main()
    main().close()
    asyncio.create_task(main()).cancel()
    print(type(main()))


asyncio.run(main())
