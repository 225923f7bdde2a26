"""Programs on real libraries, whose trouble, or lack of it, is known. See recorded_test.go.

A server listens on the socket that is its file descriptor 3, and the test sends the requests.
"""

import io
import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

os.environ["OPENBLAS_NUM_THREADS"] = "1"


def aggregate():
    totals = {}
    for n in range(500_000):
        totals[n % 500] = totals.get(n % 500, 0) + n * 7 % 13 * 1.2
    return totals


def gunicorn(kind):
    import sqlite3

    from flask import Flask, jsonify
    from gunicorn.app.base import BaseApplication

    app = Flask("shop")

    @app.get("/light")
    def item():
        return jsonify(sqlite3.connect(":memory:").execute("values (1), (2), (3)").fetchall())

    @app.get("/heavy")
    def report():
        return jsonify(len(aggregate()))

    class Server(BaseApplication):
        def load_config(self):
            settings = {"bind": "fd://3", "worker_class": kind, "threads": 8, "loglevel": "error", "control_socket_disable": True}
            for name, value in settings.items():
                self.cfg.set(name, value)

        def load(self):
            return app

    Server().run()


def gunicorn_threads():
    gunicorn("gthread")


def gunicorn_gevent():
    gunicorn("gevent")


def fetch_profile():
    time.sleep(0.05)


def uvicorn(loop, off_the_loop=False):
    import asyncio

    import uvicorn
    from fastapi import FastAPI

    app = FastAPI()

    @app.get("/light")
    async def ping():
        return {}

    @app.get("/heavy")
    async def profile():
        return await asyncio.to_thread(fetch_profile) if off_the_loop else fetch_profile()

    uvicorn.run(app, fd=3, loop=loop, log_level="error")


def blocked_asyncio():
    uvicorn("asyncio")


def blocked_uvloop():
    uvicorn("uvloop")


def call_off_the_loop():
    uvicorn("uvloop", off_the_loop=True)


def anyio_threads(limit):
    import anyio
    import uvicorn
    from fastapi import FastAPI

    app = FastAPI()

    @app.get("/light")
    async def ping():
        anyio.to_thread.current_default_thread_limiter().total_tokens = limit

    @app.get("/heavy")
    def profile():
        fetch_profile()

    uvicorn.run(app, fd=3, loop="asyncio", log_level="error")


def anyio_at_its_limit():
    anyio_threads(3)


def anyio_below_its_limit():
    anyio_threads(40)


def dask_apply():
    import dask
    import numpy
    import pandas

    def label(seed):
        table = pandas.DataFrame(numpy.random.default_rng(seed).random((12_000, 2)), columns=["a", "b"])
        return table.apply(lambda row: row["a"] * row["b"], axis=1)

    def spectrum(column):
        return numpy.sort(abs(numpy.fft.fft(numpy.tile(column, 30))))[0]

    dask.compute(*[dask.delayed(spectrum)(dask.delayed(label)(seed)) for seed in range(30)], num_workers=2)


def thumbnails(measure):
    from PIL import Image

    photo = io.BytesIO()
    Image.effect_noise((800, 600), 50).convert("RGB").save(photo, "JPEG")

    def thumbnail(_):
        measure(Image.open(io.BytesIO(photo.getvalue())).resize((400, 300), Image.LANCZOS))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(thumbnail, range(80)))


def pixel_loop():
    def mean_red(image):
        pixels, red = image.load(), 0
        for y in range(image.height):
            for x in range(image.width):
                red += pixels[x, y][0]

    thumbnails(mean_red)


def no_pixel_loop():
    from PIL import ImageStat

    thumbnails(lambda image: ImageStat.Stat(image).mean)


def data_loader():
    import queue

    import numpy

    text, batches = " ".join(f"Word{n % 977}," for n in range(45_000)), queue.Queue(8)
    weights = numpy.ones((256, 256), "f4") / 256

    def tokenize():
        words = {}
        return [words.setdefault(word.strip(",").lower(), len(words)) for word in text.split()]

    def load():
        while True:
            batches.put(numpy.array(tokenize()[: 128 * 256], "f4").reshape(128, 256))

    for n in range(2):
        threading.Thread(target=load, name=f"loader-{n}", daemon=True).start()
    for _ in range(100):
        batch = batches.get()
        for _ in range(20):
            batch = numpy.tanh(batch @ weights)


def connection_pool():
    from sqlalchemy import QueuePool, create_engine, event, text

    engine = create_engine("sqlite://", poolclass=QueuePool, pool_size=2, max_overflow=0, connect_args={"check_same_thread": False})
    event.listen(engine, "connect", lambda connection, _: connection.create_function("slow", 0, lambda: time.sleep(0.01)))

    def handle(_):
        with engine.connect() as connection:
            connection.execute(text("select slow()")).all()
        time.sleep(0.002)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(handle, range(200)))


globals()[sys.argv[1]]()
