from collections import OrderedDict
from threading import RLock


class Cache:
    def __init__(self, capacity):
        self._items = OrderedDict()
        self._capacity = capacity
        self._lock = RLock()

    def __enter__(self):
        self._lock.acquire()
        return self

    def __exit__(self, *details):
        self._lock.release()

    def __len__(self):
        return len(self._items)

    def __getitem__(self, key):
        with self:
            self._items.move_to_end(key)
            return self._items[key]

    def __setitem__(self, key, value):
        with self:
            self._items[key] = value
            while len(self) > self._capacity:
                print("evicts", self._items.popitem(last=False))


with Cache(2) as cache:
    print(bool(cache))
    cache["a"] = cache["b"] = 1
    cache["a"] += 1
    cache["c", 1] = 3
    print(cache["b"])
