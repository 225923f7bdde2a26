"""Prints the line tables of some of the standard library, and the line of each instruction."""
import argparse
import base64
import dis
import json
import sys
import types


def lines(code):
    if hasattr(code, "co_lines"):
        return [(offset, line or 0) for start, end, line in code.co_lines() for offset in (start, end - 2) if end > start]
    return list(dis.findlinestarts(code))


def describe(code):
    table = code.co_linetable if hasattr(code, "co_lines") else code.co_lnotab
    yield {"first": code.co_firstlineno, "table": base64.b64encode(table).decode(), "lines": lines(code)}
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            for each in describe(constant):
                yield each


with open(argparse.__file__.rstrip("c"), "rb") as source:
    module = compile(source.read(), "argparse.py", "exec")
json.dump({"version": 100 * sys.version_info[0] + sys.version_info[1], "codes": list(describe(module))}, sys.stdout)
