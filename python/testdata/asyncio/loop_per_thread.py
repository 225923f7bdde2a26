import asyncio
import threading

results = {}


async def collect(name):
    results[name] = await asyncio.gather(*(asyncio.sleep(0, f"{name}{n}") for n in range(3)))


def work(name):
    try:
        asyncio.get_event_loop()
    except RuntimeError as error:
        results[name.upper()] = str(error)
    asyncio.run(collect(name))


threads = [threading.Thread(target=work, args=name, name=name) for name in "ab"]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
print(sorted(results.items()))
