"""Reads a JSON list of programs that define work(n), and prints the nanoseconds of one turn of each, or 0 if it cannot run."""
import json
import sys
from timeit import default_timer as now

SECONDS, ROUNDS = 0.0006, 25


def load(source):
    # On 2.7, range stands for xrange, as it does in the simulator.
    scope = {"__name__": "operation"}
    if sys.version_info[0] == 2:
        scope["range"] = xrange
    exec(source, scope)
    if "TOP" not in scope:
        return scope["work"]
    code = compile(scope["TOP"], "top", "exec")
    return lambda n: eval(code, scope.update(n=n) or scope)


def seconds(work, n):
    start = now()
    work(n)
    return now() - start


works = []
for source in json.load(sys.stdin):
    try:
        work, n = load(source), 1
        while min(seconds(work, n) for _ in range(3)) < SECONDS:
            n += n // 2 + 1
        works.append((work, n))
    except (SyntaxError, NameError, AttributeError):
        works.append(None)
# Each round passes over all of them, so that a slow spell of the machine spoils no program's every timing.
rounds = [[w and (seconds(*w), seconds(w[0], 0)) for w in works] for _ in range(ROUNDS)]
best = lambda i, part: min(r[i][part] for r in rounds)
print(json.dumps([(best(i, 0) - best(i, 1)) / w[1] * 1e9 if w else 0 for i, w in enumerate(works)]))
