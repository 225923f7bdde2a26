"""Prints, as JSON, the instructions of each line of the program on standard input.

Those that only keep the interpreter's books are left out, as they are from our listing.
"""
import dis
import json
import sys

BOOKS = set("""NOP PUSH_NULL PRECALL KW_NAMES NOT_TAKEN EXTENDED_ARG END_FOR POP_ITER RETURN_GENERATOR GEN_START
               MAKE_CELL COPY_FREE_VARS""".split())


def instructions(code):
    starts, line, previous = dict(dis.findlinestarts(code)), None, None
    raw, at = bytearray(code.co_code), 0
    while at < len(raw):
        line = starts.get(at, line)
        name = dis.opname[raw[at]]
        if sys.version_info[0] == 2:
            at += 3 if raw[at] >= dis.HAVE_ARGUMENT else 1
        else:
            at += 2
        if name == "CACHE":
            continue
        if name not in BOOKS and not (name == "POP_TOP" and previous in ("END_FOR", "RETURN_GENERATOR")):
            yield line, name
        previous = name


def visit(code, lines):
    for line, name in instructions(code):
        lines.setdefault(line or 0, []).append(name)
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            visit(constant, lines)
    return lines


print(json.dumps(visit(compile(sys.stdin.read(), "program", "exec"), {})))
