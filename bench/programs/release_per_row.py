"""Two threads read tables from SQLite, which releases the GIL for each row. Prints the tables a second."""

import json
import sqlite3

import harness

args = harness.arguments("fewer-releases", "threads")
stores = [sqlite3.connect(":memory:", check_same_thread=False) for _ in range(2)]
for store in stores:
    store.execute("create table t (a, b, c)")
    store.executemany("insert into t values (?, ?, 'abc')", [(n, 2 * n) for n in range(20_000)])


def read(number):
    if args.fix == "fewer-releases":
        return json.loads(stores[number].execute("select json_group_array(json_array(a, b, c)) from t").fetchone()[0])
    return stores[number].execute("select * from t").fetchall()


harness.repeat_in_threads(1 if args.fix == "threads" else 2, args.seconds, read)
