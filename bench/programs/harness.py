"""What the programs share: their arguments, some Python work, and their one line of output."""

import argparse
import json
import sys
import threading
import time


def arguments(*fixes):
    """Reads --fix and --seconds. The fix interval[=SECONDS] is applied here, and the others by the program."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--fix", default="", help=", ".join(("interval[=SECONDS]",) + fixes))
    parser.add_argument("--seconds", type=float, default=2)
    args = parser.parse_args()
    if args.fix.startswith("interval"):
        sys.setswitchinterval(float(args.fix.partition("=")[2] or 0.001))
    elif args.fix and args.fix not in fixes:
        parser.error(f"there is no fix {args.fix!r}")
    return args


def count_primes(limit):
    return sum(all(n % d for d in range(2, int(n**0.5) + 1)) for n in range(2, limit))


def report_rate(count, seconds):
    print(json.dumps({"rate": count / seconds}))


def report_delay(delays):
    print(json.dumps({"delay_s": sum(delays) / len(delays)}))


def repeat_in_threads(count, seconds, work):
    """Calls work(thread's number) again and again in each thread, and prints the calls a second."""
    counts, began = [0] * count, time.monotonic()

    def loop(number):
        while time.monotonic() < began + seconds:
            work(number)
            counts[number] += 1

    threads = [threading.Thread(target=loop, args=[n], name=f"worker-{n}") for n in range(count)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    report_rate(sum(counts), time.monotonic() - began)
