import dataclasses
import pprint


@dataclasses.dataclass
class Report:
    title: str
    rows: list


data = {"threads": [{"name": f"worker-{n}", "waits": list(range(n * 6)), "state": ("running",)} for n in range(3)], "cores": {3, 1, 2}}
pprint.pprint(data)
pprint.pprint(data, width=40, indent=2, compact=True)
pprint.pp(data, depth=2)
pprint.pprint(["several words that do not fit on one line", Report("title", [10 ** 9] * 3)], width=30)
print(pprint.pformat("several words that do not fit\non one line", width=20), pprint.pformat({2: 0, "a": 1, 1: []}))
