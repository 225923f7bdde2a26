"""One pool of four threads downloads, then parses, then compresses. Prints the files a second."""

import csv
import io
import random
import time
import zlib
from concurrent.futures import ThreadPoolExecutor

import harness

args = harness.arguments("threads")
table = "\n".join(f"{n},{random.random()},name{n % 91}" for n in range(30_000))


def download(_):
    time.sleep(0.15)


def parse(_):
    totals = {}
    for _, amount, name in csv.reader(io.StringIO(table)):
        totals[name] = totals.get(name, 0) + float(amount)


def compress(_):
    zlib.compress(table.encode(), 4)


count, began = int(16 * args.seconds), time.monotonic()
with ThreadPoolExecutor(8 if args.fix == "threads" else 4) as pool:
    for phase in download, parse, compress:
        list(pool.map(phase, range(count)))
harness.report_rate(count, time.monotonic() - began)
