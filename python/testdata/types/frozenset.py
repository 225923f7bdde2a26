def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


f = frozenset("ab")
print(frozenset(), frozenset([1]), sorted(f | {"c"}), type(f | {"c"}).__name__, type({"c"} | f).__name__, {f: 1}[frozenset("ba")])
g = f
g |= {"z"}
print(len(f), len(g), hash(f) == hash(frozenset("ba")), f.issubset(g))
attempt(lambda: f.add("c"))
