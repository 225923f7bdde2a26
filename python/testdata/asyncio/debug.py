import asyncio
import logging
import sys


async def main():
    loop = asyncio.get_running_loop()
    loop.slow_callback_duration = 3600
    print(loop.get_debug(), type(asyncio.current_task()), type(loop.create_future()))
    try:
        await asyncio.to_thread(loop.call_soon, print)
    except RuntimeError as error:
        print(error)


logging.basicConfig(level=logging.DEBUG, stream=sys.stdout, format="%(levelname)s %(message)s")
asyncio.run(main(), debug=True)
