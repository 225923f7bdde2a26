import collections
import copy
import threading


class Node:
    def __init__(self, items):
        self.items = items
        self.me = self


node = Node([[1], {"a": {2}}, (3, [4])])
shallow, deep = copy.copy(node), copy.deepcopy(node)
node.items[0].append(9)
node.items[2][1].clear()
print(shallow.items, deep.items, deep.me is deep, shallow.me is node)
Pair = collections.namedtuple("Pair", "left right")
for value in collections.deque([[1]], 3), collections.defaultdict(list, a=[1]), collections.Counter("aab"), Pair([1], 2), KeyError(1):
    twin = copy.deepcopy(value)
    print(repr(twin), twin is value)
copy.deepcopy(Node(threading.Lock()))
