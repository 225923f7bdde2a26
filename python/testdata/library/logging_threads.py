import asyncio
import logging
import sys
import threading

logging.basicConfig(stream=sys.stdout, level=logging.INFO, format="(%(threadName)-10s) %(processName)s %(taskName)s %(message)s")
for name in "first", "second":
    thread = threading.Thread(target=lambda: logging.info("hello"), name=name)
    thread.start()
    thread.join()


async def main():
    logging.info("in a task")


asyncio.run(main())
record = logging.LogRecord("name", logging.INFO, "file.py", 1, "text", (), None)
print(len(logging.Formatter("%(asctime)s").format(record)), len(logging.Formatter("%(asctime)s", "%H:%M:%S").format(record)))
