"""Collects garbage now and then, and prints when, in ms since the epoch: events to look for on the screen.
Its arguments are how many threads compute meanwhile, and how many serve requests. It ends with its input."""

import gc
import random
import select
import socket
import sys
import threading
import time


def compute():
    while True:
        pass


def serve():
    near, far = socket.socketpair()
    while True:
        near.send(b"x")
        far.recv(1)
        select.select([far], [], [], random.expovariate(2))


def mark():
    while True:
        time.sleep(random.uniform(0.1, 0.2))
        began = time.time()
        gc.collect(0)
        print(began * 1000, flush=True)


gc.disable()
computing, serving = map(int, sys.argv[1:])
for work in [mark] + [compute] * computing + [serve] * serving:
    threading.Thread(target=work, name=work.__name__, daemon=True).start()
sys.stdin.read()
