"""A heartbeat sleeps 10 ms at a time beside a thread that loads large JSON documents.
Prints the beats a second."""

import json
import multiprocessing
import threading
import time

import harness

args = harness.arguments("process", "cheaper")
pieces = 100 if args.fix == "cheaper" else 1
documents = [json.dumps([n / 7 for n in range(150_000 // pieces)])] * pieces
end = time.monotonic() + args.seconds


def beat():
    began, beats = time.monotonic(), 0
    while time.monotonic() < end:
        time.sleep(0.01)
        beats += 1
    harness.report_rate(beats, time.monotonic() - began)


def load():
    while time.monotonic() < end:
        for document in documents:
            json.loads(document)


loader = multiprocessing.get_context("fork").Process if args.fix == "process" else threading.Thread
workers = [loader(target=load, name="loader"), threading.Thread(target=beat, name="heartbeat")]
for worker in workers:
    worker.start()
for worker in workers:
    worker.join()
