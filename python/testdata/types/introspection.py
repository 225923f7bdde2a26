def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Thing:
    kind = "thing"

    def __init__(self):
        self.size = 1


thing = Thing()
setattr(thing, "colour", "red")
print(getattr(thing, "size"), getattr(thing, "x", None), hasattr(thing, "kind"), vars(thing), [n for n in dir(thing) if n[0] != "_"])
delattr(thing, "size")
print(isinstance(thing, (int, Thing)), isinstance(1, int | str), issubclass(bool, int), callable(Thing), callable(thing), id(thing) == id(thing))
print(type(1), type(None), type(len), len, type(Thing), Thing, NotImplemented, ..., "thing" in globals(), list[int], dict[str, list[int]])
attempt(lambda: thing.size)
attempt(lambda: getattr(thing, 1))
attempt(lambda: isinstance(1, 1))
attempt(lambda: issubclass(1, int))
attempt(lambda: vars(1))
attempt(lambda: delattr(thing, "size"))
attempt(lambda: setattr(1, "a", 1))
