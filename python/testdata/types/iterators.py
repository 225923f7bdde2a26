def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


print(list(enumerate("ab")), list(enumerate("ab", start=5)), list(zip("ab", range(5), (7, 8, 9))), list(zip()), list(zip(*[(1, 2), (3, 4)])))
print(list(map(pow, (2, 3), (3, 2))), list(filter(None, [0, 1, "", "a"])), list(filter(str.isupper, "aBc")), list(reversed((1, 2))))
it = iter([1, 2, 3])
print(next(it), iter(it) is it, list(it), next(it, "end"), list(iter([3, 2, 1, 0].pop, 2)), list(enumerate("a", 2**63 - 1)))
print([type(iter(x)).__name__ for x in ([], (1,), "", {}, set(), range(1), b"", zip(), reversed([]), reversed(""))])
attempt(lambda: next(it))
attempt(lambda: next([]))
attempt(lambda: iter(1))
attempt(lambda: reversed({1}))
attempt(lambda: list(zip("ab", "a", strict=True)))
attempt(lambda: list(zip("a", "a", "ab", strict=True)))
attempt(lambda: map(len))
attempt(lambda: len(map(len, [])))
attempt(lambda: enumerate(1))
attempt(lambda: iter(1, 2))
growing = [1]
for n in growing:
    if n < 4:
        growing.append(n + 1)
print(growing)
