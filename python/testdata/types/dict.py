def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


d = {"a": 1, "b": 2}
d["c"] = 3
del d["a"]
d["a"] = 4
print(d, d.get("x"), d.get("x", 0), d.pop("b"), d.pop("x", None), d.setdefault("e", 5), d.setdefault("e", 6), d.popitem(), len(d), "a" in d)
d.update({"f": 1}, g=2)
d.update([("h", 3), "ij"])
d |= [("k", 0)]
print(d, d | {"c": 0}, dict(a=1), dict(zip("ab", (1, 2))), dict(d) == d, dict.fromkeys("ab"), dict.fromkeys([1], 0), d.copy(), list(reversed(d)))
print({1: "a", 1.0: "b", True: "c"}, {1: 2, 3: 4} == {3: 4, 1: 2}, {1: 2} != {1: 3}, {**d, "c": 9}["c"], {None: 1, (1, 2): 2, 2**70: 3})
d.clear()
d["self"] = d
print(d)
attempt(lambda: d["x"])
attempt(lambda: d[1, 2])
attempt(lambda: d.pop("x"))
attempt(lambda: {}.popitem())
attempt(lambda: d[[]])
attempt(lambda: dict([1]))
attempt(lambda: dict([(1, 2, 3)]))
attempt(lambda: dict(1))
attempt(lambda: {} < {})
attempt(lambda: d.get())
attempt(lambda: d | [])
