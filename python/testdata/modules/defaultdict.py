from collections import defaultdict


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


groups = defaultdict(list)
for word in "apple avocado banana".split():
    groups[word[0]].append(word)
counts = defaultdict(int, a=1)
counts["b"] += 2
print(groups, counts, counts.get("z"), "z" in counts, counts.default_factory, counts.copy(), dict(counts), counts | {"c": 1}, isinstance(counts, dict))
counts.default_factory = None
attempt(lambda: counts["z"])
attempt(lambda: defaultdict(1))
attempt(lambda: defaultdict())
