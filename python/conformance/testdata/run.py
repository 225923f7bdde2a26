"""Reads a JSON list of programs, and prints for each its output and the lines that it ran."""
import contextlib
import io
import json
import sys


def run(source):
    lines = []

    def trace(frame, event, _):
        if event == "line" and frame.f_code.co_filename == "program":
            lines.append(frame.f_lineno)
        return trace

    code = compile(source, "program", "exec")
    with contextlib.redirect_stdout(io.StringIO()) as output:
        sys.settrace(trace)
        exec(code, {"__name__": "__main__"})
        sys.settrace(None)
    return {"output": output.getvalue(), "lines": lines}


print(json.dumps([run(source) for source in json.load(sys.stdin)]))
