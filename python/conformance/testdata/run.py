"""Reads a JSON list of programs, and prints a list of what each one prints."""
import contextlib
import io
import json
import sys


def run(source):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(compile(source, "program", "exec"), {"__name__": "__main__"})
    return output.getvalue()


print(json.dumps([run(source) for source in json.load(sys.stdin)]))
