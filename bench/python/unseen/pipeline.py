def records(count):
    for i in range(count):
        yield {"id": i, "kind": ("read", "write", "idle")[i % 3], "bytes": i * 31 % 4096}


def only(kind, rows):
    return (row for row in rows if row["kind"] == kind)


def describe(rows):
    for row in rows:
        yield "{kind} #{id}: {bytes} bytes".format(**row)


print(sum(len(line) for line in describe(only("write", records(500000)))))
