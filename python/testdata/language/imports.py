import math as m
import os.path
from collections import deque as Line, abc
from itertools import *


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


print(m.__name__, Line.__name__, abc.__name__, next(count()), os.__name__)
try:
    from math import nothing
except ImportError as error:
    print(type(error).__name__)
attempt(lambda: m.nothing)
