import logging
import logging.handlers
import queue
import sys

records = queue.Queue()
logging.root.addHandler(logging.handlers.QueueHandler(records))
console = logging.StreamHandler(sys.stdout)
console.setFormatter(logging.Formatter("%(threadName)s %(levelname)s %(message)s"))
listener = logging.handlers.QueueListener(records, console)
listener.start()
for number in range(3):
    logging.warning("message %d", number)
listener.stop()
