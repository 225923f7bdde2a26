def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


print(min(3, 1, 2), max([1, 5, 2]), min("b", "A", key=str.lower), max([], default=0), max(1, 1.0), min((1, "b"), (1, "a")), max({1: 9, 2: 0}))
print(sum([1, 2], 10), sum([0.1] * 10), sum([[1], [2]], []), sum([2**63 - 1, 1]), sum([1, 0.5, 2]), sum([], start=3), sum([1e100, 1.0, -1e100]))
print(any([]), all([]), any(n > 1 for n in range(3)), all("a"), all([1, 0]), sum([float("inf"), 1.0]), sum([-0.0], -0.0))
attempt(lambda: min([]))
attempt(lambda: max())
attempt(lambda: max(1))
attempt(lambda: max(1, 2, default=0))
attempt(lambda: max(1, "a"))
attempt(lambda: sum(["a"], ""))
attempt(lambda: sum(["a"]))
attempt(lambda: any(1))
attempt(lambda: len(1))
attempt(lambda: abs("a"))
attempt(lambda: round("a"))
attempt(lambda: len())
attempt(lambda: divmod("a", 1))
