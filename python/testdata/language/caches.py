# Each site runs before and after a change that makes what it remembered wrong.
def show(*probes):
    results = []
    for probe in probes:
        for _ in range(2):
            try:
                results.append(probe())
            except (NameError, AttributeError, TypeError) as error:
                results.append(type(error).__name__)
    print(results)


def size():
    return len("abc")


show(size)
len = lambda x: "shadowed"
show(size)
for i in range(100):
    globals()[f"filler{i}"] = i
len = lambda x: "moved"
show(size)
del len
show(size)


class Base:
    x = "class"

    def method(self):
        return "base"


class Leaf(Base):
    pass


leaf = Leaf()


def store():
    other = Leaf()
    other.y = 1
    return vars(other)


probes = lambda: leaf.x, lambda: Leaf.x, lambda: leaf.method(), store
show(*probes)
Base.x = "changed"
show(*probes)
Leaf.x = "nearer"
Leaf.method = staticmethod(lambda: "static")
show(*probes)
leaf.x = "own"
Base.y = property(lambda self: 0, lambda self, value: None)
show(*probes)
Leaf.x = property(lambda self: "property")
Base.__init__ = lambda self: setattr(self, "z", 2)
show(probes[0], store)
Base.__setattr__ = lambda self, name, value: None
Base.__getattribute__ = lambda self, name: {} if name == "__dict__" else "everything"
show(probes[0], probes[2], store)
Leaf.__new__ = lambda cls: 5
show(store)


class Borrower:
    append = list.append


show(lambda: Borrower().append(1), lambda: [x.count("a") for x in ("aa", ["a"], ("a",))])


def loops():
    kept = []
    for i in range(2):
        it = iter(range(3))
        for j in it:
            for k in (j,):
                pass
        for j in range(5, 7):
            kept.append(next(it, "ended"))
        for pair in enumerate("ab"):
            a, b = pair
            kept.append(pair)
    return kept


class Keeper:
    def __getitem__(self, key):
        return key


first, word = Keeper()[1:2], "abcdef"[3:5]
text = "x" * 100
text += "a"
left, right = text + "b", text + "c"
print(loops(), first, word, text[-2:], left[-2:], right[-2:])
