import asyncio
import threading

started, cancelled = threading.Event(), threading.Event()


async def where(value):
    await asyncio.sleep(0)
    return 1 / value, threading.current_thread().name


async def forever():
    started.set()
    try:
        await asyncio.sleep(3600)
    finally:
        cancelled.set()


loop = asyncio.new_event_loop()
thread = threading.Thread(target=loop.run_forever, name="loop")
thread.start()
print(asyncio.run_coroutine_threadsafe(where(2), loop).result())
print(repr(asyncio.run_coroutine_threadsafe(where(0), loop).exception()))
future = asyncio.run_coroutine_threadsafe(forever(), loop)
started.wait()
print(future.cancel(), cancelled.wait())
loop.call_soon_threadsafe(print, "called")
loop.call_soon_threadsafe(loop.stop)
thread.join()
loop.close()
