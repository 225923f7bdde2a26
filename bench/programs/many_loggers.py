"""Eight threads compute a little and log each result to one file. Prints the records a second."""

import logging
import tempfile
import threading
import time

import harness

args = harness.arguments("threads", "fewer-releases")
counts = []


def work(end):
    records = 0
    while time.monotonic() < end:
        logging.info("found %d primes", harness.count_primes(100))
        records += 1
    counts.append(records)


with tempfile.TemporaryFile("w") as file:
    logging.basicConfig(stream=file, level=logging.INFO, format="%(asctime)s %(threadName)s %(message)s")
    if args.fix == "fewer-releases":
        logging.root.handlers[0].flush = lambda: None
    end = time.monotonic() + args.seconds
    workers = [threading.Thread(target=work, args=[end], name=f"worker-{n + 1}") for n in range(1 if args.fix == "threads" else 8)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
harness.report_rate(sum(counts), args.seconds)
