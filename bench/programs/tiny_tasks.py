"""A pool of processes gets tasks of 20 microseconds, one at a time. Prints the tasks a second."""

import multiprocessing
import time

import harness

args = harness.arguments("batch")


def task(size):
    return sum(n * n for n in range(size))


with multiprocessing.get_context("fork").Pool(2) as pool:
    count, began = int(30_000 * args.seconds), time.monotonic()
    sum(pool.imap(task, [400] * count, 500 if args.fix == "batch" else 1))
    harness.report_rate(count, time.monotonic() - began)
