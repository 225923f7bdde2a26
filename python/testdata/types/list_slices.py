def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


a = list(range(10))
a[2:4] = "abc"
a[:0] = [-1]
a[len(a) :] = (n for n in (10, 11))
print(a)
del a[::3]
a[::-2] = range(5)
a[5:2] = ["x"]
print(a)
a[:] = a
a[1:] = a
del a[-3:]
print(a, a[100:], a[-100:2], a[: 2**70], a[:: -(2**70)])
attempt(lambda: a.__setitem__(slice(None, None, 2), [1]))
attempt(lambda: a.__setitem__(slice(1), 1))
attempt(lambda: a[::0])
attempt(lambda: a["a":])
