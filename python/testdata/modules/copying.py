import copy
import datetime
import functools
import random
import re
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


Point = namedtuple("Point", "x y")


class Names(list):
    pass


class Text(str):
    pass


for value in (
    deque([[1]], 3), defaultdict(list, a=[1]), OrderedDict(a=[1]), Counter("ab"), Point([1], 2), Names([[1]]),
    Text("a"), {1}, frozenset([1]), bytearray(b"a"), range(2), slice(1),
    datetime.date(2020, 1, 1), datetime.timedelta(1), datetime.datetime(2020, 1, 1, tzinfo=datetime.UTC),
    re.compile("a"), functools.partial(max, 1),
):
    attempt(lambda: copy.copy(value))
    attempt(lambda: copy.deepcopy(value))
generator = random.Random(1)
print(copy.deepcopy(generator).random(), generator.random())
