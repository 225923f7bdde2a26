import numbers
from collections import abc

kinds = "Hashable Callable Sized Iterable Iterator Generator Reversible Sequence MutableSequence Set Mapping".split()
for value in 1, "s", [], (), {}, set(), range(1), len, iter([]), (x for x in ""), {}.keys():
    print(type(value).__name__, *[kind for kind in kinds if isinstance(value, getattr(abc, kind))])
print(isinstance(1, numbers.Real), isinstance(1.0, numbers.Integral), isinstance("1", numbers.Number))


class Store(abc.MutableMapping):
    def __init__(self):
        self.data = {}

    def __getitem__(self, key):
        return self.data[key.lower()]

    def __setitem__(self, key, value):
        self.data[key.lower()] = value

    def __delitem__(self, key):
        del self.data[key.lower()]

    def __iter__(self):
        return iter(self.data)

    def __len__(self):
        return len(self.data)


class Squares(abc.Sequence):
    def __len__(self):
        return 4

    def __getitem__(self, index):
        return range(4)[index] ** 2


store = Store()
store.update({"A": 1}, B=2)
print(store.setdefault("C", 3), store.pop("a"), store.pop("a", None), store.get("z"), "B" in store, list(store.items()))
print(store == {"b": 2, "c": 3}, sorted(store.keys() & {"b", "q"}), list(store.values()), dict(store), store.popitem())
print(list(Squares()), list(reversed(Squares())), 4 in Squares(), Squares().index(9), Squares().count(1))
