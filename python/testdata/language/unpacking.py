def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


a, b = b, a = 1, 2
first, *middle, last = range(5)
(x, y), [z] = "ab", {3: 4}
print(a, b, first, middle, last, x, y, z, [*"ab", *range(2)], (*middle,), {**{1: 2}, 3: 4})
items = [0, 1]
i = 0
i, items[i] = 1, 9
print(items)


def two(value):
    a, b = value


def starred(value):
    a, *b, c = value


attempt(lambda: two([1]))
attempt(lambda: two(iter([1, 2, 3])))
attempt(lambda: two(1))
attempt(lambda: starred([1]))
attempt(lambda: [*1])
