def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def f(a, b=2, /, c=3, *rest, d, e=5, **more):
    return a, b, c, rest, d, e, more


def g(a, b, *, c=0):
    return a, b, c


def remembers(item, items=[]):
    items.append(item)
    return items


print(f(1, d=4), f(1, 2, 3, 4, 5, d=6, a=7), g(*[1], **{"b": 2}), g(*"a", *"b", **{}, c=1), g(b=1, a=2), remembers(1), remembers(2))
attempt(lambda: f())
attempt(lambda: f(1))
attempt(lambda: g())
attempt(lambda: g(1, 2, 3))
attempt(lambda: g(1, 2, a=1))
attempt(lambda: g(1, 2, zzz=1))
attempt(lambda: g(*1))
attempt(lambda: g(**1))
attempt(lambda: g(1, **{"b": 1}, **{"b": 2}))
attempt(lambda: remembers(1, 2, 3))
attempt(lambda: g(1, 2)())
attempt(lambda: g(**{1: 2}))
