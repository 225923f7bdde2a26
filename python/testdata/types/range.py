def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


r = range(2, 20, 3)
print(r, range(5), list(r), len(r), r[1], r[-1], r[1:4], r[::-1], 8 in r, 9 in r, 8.0 in r, r.index(8), r.count(8), r.start, r.stop, r.step)
print(list(range(5, 0, -2)), list(reversed(r)), range(0) == range(3, 3), range(1, 2) == range(1, 3, 5), len(range(10**18)), sum(range(101)))
print(hash(range(3)) == hash(range(0, 3, 1)), list(range(2**63 - 3, 2**63 - 1)), range(10**18)[-1], 10**17 in range(10**18), list(range(True)))
attempt(lambda: range())
attempt(lambda: range(1, 2, 0))
attempt(lambda: range(1.5))
attempt(lambda: r[6])
attempt(lambda: r["a"])
attempt(lambda: r.index(3))
attempt(lambda: range(1, 2, 3, 4))
attempt(lambda: r < r)
