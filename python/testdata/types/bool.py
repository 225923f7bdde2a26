def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


print(True + True, True & False, True | 0, True ^ True, -True, True * 2.5, True == 1, repr(False), f"{True} {True:d} {True:>5}", abs(True))
print([bool(x) for x in (0, 1, 0.0, "", "a", [], [0], (), {}, set(), None, range(0), b"", 2**70, frozenset(), bytearray(), ...)])
print(bool(), isinstance(True, int), {1: "a"}[True], [10, 20][True], sum([True, True]), int(True), True.real, "%d %s" % (True, True))
attempt(lambda: type("Sub", (bool,), {}))
attempt(lambda: bool(1, 2))
