"""Runs each program many times with as many switches as Python allows, and prints the ways in which it ended."""
from __future__ import print_function

import json
import os
import random
import select
import sys
import threading

RUNS = int(sys.argv[1])


def run_once(code):
    printed, raised = [], []
    go = threading.Event()
    plain_run, plain_join = threading.Thread.run, threading.Thread.join

    def run(thread):
        # Otherwise each short thread would end before the next had started.
        go.wait(0.002)
        for _ in range(random.randrange(300)):
            pass
        try:
            plain_run(thread)
        except Exception as error:
            raised.append(type(error).__name__)

    def join(thread, timeout=None):
        go.set()
        plain_join(thread, timeout)

    def show(*values):
        printed.append(" ".join(map(str, values)) + "\n")

    threading.Thread.run, threading.Thread.join = run, join
    if sys.version_info < (3,):
        sys.setcheckinterval(random.randrange(1, 12))
    else:
        sys.setswitchinterval(1e-6)
    try:
        exec(code, {"__name__": "__main__", "print": show})
    except Exception as error:
        raised.append(type(error).__name__)
    threading.Thread.run, threading.Thread.join = plain_run, plain_join
    return "".join(printed), raised[0] if raised else "", "raised" if raised else "finished"


def endings(job):
    """Runs in a child process, which is killed if it hangs. Every other run has fresh code, which Python has yet to specialise."""
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        for run in range(RUNS):
            fresh = compile(job["source"], "program.py", "exec", dont_inherit=True)
            if run == 0:
                warm = fresh
            os.write(writer, (json.dumps(run_once(fresh if run % 2 else warm)) + "\n").encode())
        os._exit(0)
    os.close(writer)
    text, found = b"", set()
    while True:
        if not select.select([reader], [], [], 0.1 if job["can_hang"] else 60)[0]:
            found.add(("", "", "deadlock"))
            break
        more = os.read(reader, 1 << 16)
        if not more:
            break
        text += more
    os.kill(child, 9)
    os.waitpid(child, 0)
    os.close(reader)
    found.update(tuple(json.loads(line)) for line in text.decode().splitlines())
    return [dict(zip(("stdout", "exception", "ending"), ending)) for ending in found]


print(json.dumps([endings(job) for job in json.load(sys.stdin)]))
