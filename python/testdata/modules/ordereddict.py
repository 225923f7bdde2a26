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
attempt(lambda: [d.move_to_end(key) for key in d])
attempt(lambda: [d.pop(key=key) for key in d.keys()])


class Recent(OrderedDict):
    def __setitem__(self, key, value):
        super().__setitem__(key, value)
        self.move_to_end(key)
        if len(self) > 2:
            del self[next(iter(self))]


recent = Recent(a=1, b=2, c=3)
recent.note = d.note = "kept"
print(recent.setdefault("d", default=4), recent, {**recent}, recent.note, d.note)
