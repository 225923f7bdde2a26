"""dask's threads run DataFrame.apply, which holds the GIL, and FFTs, which do not. Prints the partitions a second."""

import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor

import harness

os.environ["OPENBLAS_NUM_THREADS"] = "1"
import dask
import numpy as np
import pandas as pd

args = harness.arguments("process", "cheaper")


def load(seed):
    random = np.random.default_rng(seed)
    return pd.DataFrame({"k": random.integers(0, 50, 12_000), "a": random.random(12_000), "b": random.random(12_000)})


def label(table):
    if args.fix == "cheaper":
        return table.assign(c=np.where(table.k % 2, table.a * table.b, table.a))
    return table.assign(c=table.apply(lambda row: row["a"] * row["b"] if row["k"] % 2 else row["a"], axis=1))


def spectrum(table):
    signal = np.tile(table.c.to_numpy(), 10)
    for _ in range(6):
        signal = np.sort(np.abs(np.fft.fft(signal))) / len(signal) + signal
    return table.groupby("k").c.mean().sum() + signal[0]


jobs = [dask.delayed(spectrum)(dask.delayed(label)(dask.delayed(load)(n))) for n in range(int(30 * args.seconds))]
how = {"scheduler": "threads"}
if args.fix == "process":
    how = {"scheduler": "processes", "pool": ProcessPoolExecutor(2, multiprocessing.get_context("fork")), "chunksize": 1}
began = time.monotonic()
dask.compute(*jobs, num_workers=2, **how)
harness.report_rate(len(jobs), time.monotonic() - began)
