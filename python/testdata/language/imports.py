import math as m
import logging.handlers
from collections import deque as Line, abc
from itertools import *


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


print(m.__name__, Line.__name__, abc.__name__, next(count()), logging.__name__)
try:
    from math import nothing
except ImportError as error:
    print(type(error).__name__)
attempt(lambda: m.nothing)
