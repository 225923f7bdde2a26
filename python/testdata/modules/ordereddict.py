from collections import OrderedDict


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


d = OrderedDict(a=1, b=2, c=3)
d.move_to_end("a")
print(d, OrderedDict(), d.popitem(last=False), d.copy(), d.keys(), d.items(), list(reversed(d)))
d.move_to_end("a", last=False)
print(d, d == {"c": 3, "a": 1}, d == OrderedDict(c=3, a=1), d != OrderedDict(a=1, c=3), OrderedDict.fromkeys("ab"), d | {"z": 0})
attempt(lambda: d.move_to_end("z"))
attempt(lambda: OrderedDict().popitem())
