"""Eight threads share two SQLAlchemy connections, for queries of 10 ms. Prints the requests a second."""

import tempfile
import time

import harness
from sqlalchemy import create_engine, event, text

args = harness.arguments("connections")


def handle(_):
    with engine.connect() as connection:
        connection.execute(text("select slow()")).all()
    time.sleep(0.002)


with tempfile.TemporaryDirectory() as folder:
    engine = create_engine(f"sqlite:///{folder}/db", pool_size=8 if args.fix == "connections" else 2, max_overflow=0)
    event.listen(engine, "connect", lambda connection, _: connection.create_function("slow", 0, lambda: time.sleep(0.01)))
    harness.repeat_in_threads(8, args.seconds, handle)
