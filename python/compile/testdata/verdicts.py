"""Reads a JSON list of programs, and prints what compiling each gives: null, or the error."""
import json
import sys


def verdict(source):
    try:
        compile(source, "program", "exec")
    except SyntaxError as error:
        return {"type": type(error).__name__, "line": error.lineno, "message": error.msg}


print(json.dumps([verdict(source) for source in json.load(sys.stdin)]))
