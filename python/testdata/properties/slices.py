import random


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


random.seed(5)
for _ in range(400):
    size = random.randrange(8)
    start, stop = [random.choice([None, random.randint(-9, 9)]) for _ in "ab"]
    s = slice(start, stop, random.choice([None, 1, 2, 3, -1, -2, 9]))
    items = list(range(size))
    print(s.indices(size), items[s], tuple(items)[s], "abcdefg"[:size][s], "aé世bcdü"[:size][s], bytes(items)[s], range(1, 3 * size, 3)[s])
    shorter = items[:]
    del shorter[s]
    attempt(lambda: (items.__setitem__(s, "xyz"[: random.randrange(4)]), items, shorter))
