"""Six threads make a call of 2 ms while they hold one lock. Prints the calls a second."""

import threading
import time

import harness

args = harness.arguments("shorter-lock")
lock, cache = threading.Lock(), {}


def fetch():
    time.sleep(0.002)
    return harness.count_primes(100)


def refresh(key):
    fetched = args.fix == "shorter-lock" and fetch()
    with lock:
        cache[key] = fetched or fetch()


harness.repeat_in_threads(6, args.seconds, refresh)
