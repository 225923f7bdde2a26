# What the functions of updates.py share. It runs on Python 2 and 3, and on the simulator.
import collections
import itertools
import time

try:
    from _thread import allocate_lock
except ImportError:
    from thread import allocate_lock


class Plain(object):
    shared = 0

    def __init__(self):
        self.x = 0

    def add(self):
        self.x += 1

    def get(self):
        return self.x

    def put(self, value):
        self.x = value

    @property
    def managed(self):
        return self.x

    @managed.setter
    def managed(self, value):
        self.x = value

    def __getitem__(self, key):
        return self.x

    def __setitem__(self, key, value):
        self.x = value


class One(object):
    def __radd__(self, other):
        return other + 1


class Key(object):
    def __hash__(self):
        return 1


class Guard(object):
    def __enter__(self):
        pass

    def __exit__(self, kind, error, traceback):
        pass


def one():
    return 1


def ones():
    yield 1


lock = allocate_lock()
single, unit, key = [1], One(), Key()
yes, no = True, False


def reset(rounds):
    global n, text, obj, d, items, cell, seen, stock, tally, ticket, queue
    n, text, obj, Plain.shared = 0, "", Plain(), 0
    d, items, cell, seen = {"k": 0, key: 0}, [], [0], {}
    stock, tally, ticket, queue = [1] * rounds, collections.defaultdict(int), itertools.count(), collections.deque()


def state():
    """Is the same after any order of whole updates."""
    return [n, len(text), obj.x, Plain.shared, d["k"], d[key], len(items), cell[0], len(seen), sum(stock), sum(tally.values()),
            next(ticket), len(queue)]
