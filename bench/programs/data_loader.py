"""Two loaders split text in Python, beside a training step of forty small NumPy calls. Prints the steps a second."""

import multiprocessing
import os
import queue
import threading
import time

import harness

os.environ["OPENBLAS_NUM_THREADS"] = "1"
import numpy as np

args = harness.arguments("process")
text = " ".join(f"Word{n % 977}," for n in range(45_000))
weights = np.random.default_rng(0).random((256, 256), dtype="f4") / 256


def tokenize():
    known = {}
    ids = [known.setdefault(word.strip(",").lower(), len(known)) for word in text.split()]
    return np.array(ids[: 128 * 256], dtype="f4").reshape(128, 256) / 977


def load():
    while True:
        batches.put(tokenize())


def train(batch):
    for _ in range(20):
        batch = np.tanh(batch @ weights)


forks = multiprocessing.get_context("fork")
batches, loader = (forks.Queue(8), forks.Process) if args.fix == "process" else (queue.Queue(8), threading.Thread)
for n in range(2):
    loader(target=load, name=f"loader-{n}", daemon=True).start()
steps, began = 0, time.monotonic()
while time.monotonic() < began + args.seconds:
    train(batches.get())
    steps += 1
harness.report_rate(steps, time.monotonic() - began)
