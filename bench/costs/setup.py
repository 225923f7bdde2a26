import collections
import heapq
import math
import random
import threading

G = H = 7
LOCALS = """
a, b, big, wide, huge, u, v = 3, 5, 100000, 10 ** 12, 7 ** 700, 1.5, 2.25
x = y = z = 0
word, other, digits, line = "thread", "process", "1234", "the quick brown fox jumps over the lazy dog"
pair, items, mixed, words = (3, 5), list(range(20)), [j * 37 % 101 for j in range(100)], line.split()
grid, members, queue = [[0] * 8 for j in range(8)], set(items), collections.deque([], 10)
table, numbers, cells = dict.fromkeys(words + [word], 1), dict.fromkeys(range(200), 1), {(3, 5): 1, (5, 3): 2}
point, counter, forever = Point(1, 2), make_counter(), upto(10 ** 9)
lock, rlock, heap, groups = threading.Lock(), threading.RLock(), [(j * 5, j) for j in range(50)], collections.defaultdict(list)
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


NOISE = [j * j * 7919 % 1009 for j in range(300)]
PHRASES = ["%s,%d, %s" % (("Red", "green", "BLUE tit")[j % 3], j, "x" * (j % 7)) for j in NOISE]


def insertion_sort(values):
    for i in range(1, len(values)):
        value, j = values[i], i
        while j > 0 and values[j - 1] > value:
            values[j] = values[j - 1]
            j -= 1
        values[j] = value


def quicksort(values):
    if len(values) < 2:
        return values
    first = values[0]
    return quicksort([v for v in values[1:] if v < first]) + [first] + quicksort([v for v in values[1:] if v >= first])


def parse(lines):
    totals = {}
    for line in lines:
        name, amount, rest = line.split(",")
        key = name.lower().strip()
        if key not in totals:
            totals[key] = []
        if rest.strip():
            totals[key].append(int(amount))
    return ["%s: %d" % (key, sum(totals[key])) for key in sorted(totals)]


def reachable(start):
    seen, todo = set([start]), [start]
    while todo:
        at = todo.pop()
        for other in (NOISE[at] % 300, (at * 7 + 1) % 300, at // 2):
            if other not in seen:
                seen.add(other)
                todo.append(other)
    return len(seen)


def nearest(count):
    points = [Point(NOISE[j], NOISE[-j]) for j in range(count)]
    best = None
    for p in points:
        for q in points:
            if p is not q and (best is None or abs(p.get() - q.get()) + abs(p.y - q.y) < best):
                best = abs(p.x - q.x) + abs(p.y - q.y)
    return best


def ways(amount, coins, known):
    if amount <= 0 or not coins:
        return 1 if amount == 0 else 0
    key = (amount, len(coins))
    if key not in known:
        known[key] = ways(amount - coins[0], coins, known) + ways(amount, coins[1:], known)
    return known[key]


def encode(text):
    out = []
    for c in text:
        if c.isalpha():
            out.append(chr((ord(c) - 84) % 26 + 97))
        elif c != " ":
            out.append(str(ord(c)))
    return "".join(out)


def histogram(values):
    counts = {}
    for k, value in enumerate(v % 37 for v in values if v % 3):
        counts[value] = counts.get(value, 0) + k
    return max(counts.items(), key=lambda item: item[1])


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
