"""Reads a JSON list of paths, and prints the least seconds of each program. For no paths it times a turn of the countdown."""
import json
import os
import runpy
import sys
import threading
from timeit import default_timer as now

ROUNDS, TURNS = 5, 100000


def countdown(n):
    while n > 0:
        n -= 1


def program(path):
    runpy.run_path(path, {"range": xrange} if sys.version_info[0] == 2 else {}, "__main__")
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()


def seconds(work, argument):
    start = now()
    try:
        work(argument)
    except (SyntaxError, ImportError):  # it is for a later version
        return 0
    return now() - start


paths = [str(path) for path in json.load(sys.stdin)]
answer, sys.stdout = sys.stdout, open(os.devnull, "w")
if paths:
    # They share a process, so that only the first round pays for imports, which the simulator does not charge.
    rounds = [[seconds(program, path) for path in paths] for _ in range(ROUNDS)]
else:
    rounds = [[seconds(countdown, TURNS) / TURNS] for _ in range(10 * ROUNDS)]
json.dump([min(times) for times in zip(*rounds)], answer)
