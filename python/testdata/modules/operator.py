import operator as op


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


print(op.add(1, 2), op.floordiv(7, 2), op.mod(7, 2), op.pow(2, 3), op.neg(1), op.not_([]), op.truth(1), op.is_(None, None), op.contains([1], 1))
items = [1, 2]
op.setitem(items, 0, 5)
op.iadd(items, [3])
op.delitem(items, 1)
print(items, op.getitem(items, 0), op.index(True), op.concat("a", "b"), op.countOf(items, 5), op.abs(-1), op.lshift(1, 2), op.call(len, "a"))
print(op.itemgetter(1)("ab"), op.itemgetter(1, 0)("ab"), op.attrgetter("start.real", "stop")(range(3)), op.methodcaller("split", ",")("a,b"))
print(op.itemgetter(1, "a"), op.attrgetter("a.b"))
attempt(lambda: op.add(1))
attempt(lambda: op.index(1.5))
attempt(lambda: op.attrgetter(1))
attempt(lambda: op.itemgetter(5)("a"))
