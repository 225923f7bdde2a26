def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


t = (1, "a", (2, 3))
print(t, (), (1,), t[1], t[-1][0], t[:2], t + (4,), t * 2, len(t), t.index("a"), t.count(1), (2, 3) in t, tuple("ab"), tuple(), tuple(t) is t)
print((1, 2) < (1, 2, 0), (2,) > (1, 9), hash((1, 2)) == hash((1.0, 2)), {(1, 2): "x"}[1, 2])
attempt(lambda: t[3])
attempt(lambda: t["a"])
attempt(lambda: t.index(9))
attempt(lambda: t + [1])
attempt(lambda: hash((1, [])))
attempt(lambda: tuple(1))
try:
    t[0] = 1
except TypeError as error:
    print(error)
