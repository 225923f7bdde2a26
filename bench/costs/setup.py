import collections
import math
import random

G = H = 7
LOCALS = """
a, b, big, wide, huge, u, v = 3, 5, 100000, 10 ** 12, 7 ** 700, 1.5, 2.25
x = y = z = 0
word, other, digits, line = "thread", "process", "1234", "the quick brown fox jumps over the lazy dog"
pair, items, mixed, words = (3, 5), list(range(20)), [j * 37 % 101 for j in range(100)], line.split()
grid, members, queue = [[0] * 8 for j in range(8)], set(items), collections.deque([], 10)
table, numbers, cells = dict.fromkeys(words + [word], 1), dict.fromkeys(range(200), 1), {(3, 5): 1, (5, 3): 2}
point, counter, forever = Point(1, 2), make_counter(), upto(10 ** 9)
"""


class Empty(object):
    pass


class Point(object):
    kind = 1

    def __init__(self, x, y):
        self.x = x
        self.y = y

    def get(self):
        return self.x

    def put(self, x):
        self.x = x

    @property
    def size(self):
        return self.y

    def __add__(self, other):
        return self

    def __lt__(self, other):
        return self.x < other.x

    def __getitem__(self, i):
        return i

    def __enter__(self):
        return self

    def __exit__(self, kind, value, traceback):
        pass


class Derived(Point):
    def __init__(self, x, y):
        super(Derived, self).__init__(x, y)


def nothing():
    pass


def one(a):
    return a


def two():
    return G, G


def three(a, b, c=1):
    return a


def anything(*args, **kwargs):
    return args


def forward(*args, **kwargs):
    return three(*args, **kwargs)


def down(n):
    return 0 if n == 0 else down(n - 1) + 1


def fails():
    raise ValueError("failed")


def make_counter():
    a, b = 1, 2
    return lambda: a + b + a


def upto(n):
    for i in range(n):
        yield i


def relay(n):
    for i in upto(n):
        yield i


# Python 3 only
async def ready():
    return 1


async def waits(n):
    for i in range(n):
        await ready()


def run(coroutine):
    try:
        coroutine.send(None)
    except StopIteration:
        pass
