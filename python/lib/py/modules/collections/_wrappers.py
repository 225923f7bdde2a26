"""The containers of collections that wrap others."""

import operator
from collections.abc import Mapping, MutableMapping, MutableSequence


class ChainMap(MutableMapping):
    __module__ = "collections"

    def __init__(self, *maps):
        self.maps = list(maps) or [{}]

    def __missing__(self, key):
        raise KeyError(key)

    def __getitem__(self, key):
        for layer in self.maps:
            try:
                return layer[key]
            except KeyError:
                continue
        return self.__missing__(key)

    def __contains__(self, key):
        return any(key in layer for layer in self.maps)

    def get(self, key, default=None):
        return self[key] if key in self else default

    def _keys(self):
        return {key: None for layer in self.maps[::-1] for key in layer}

    def __iter__(self):
        return iter(self._keys())

    def __len__(self):
        return len(self._keys())

    def __setitem__(self, key, value):
        self.maps[0][key] = value

    def __delitem__(self, key):
        self.pop(key)

    def pop(self, key, *default):
        if not default and key not in self.maps[0]:
            raise KeyError(f"Key not found in the first mapping: {key!r}")
        return self.maps[0].pop(key, *default)

    def popitem(self):
        if not self.maps[0]:
            raise KeyError("No keys found in the first mapping.")
        return self.maps[0].popitem()

    def clear(self):
        self.maps[0].clear()

    def copy(self):
        return self.parents.new_child(self.maps[0].copy()) if self.maps[1:] else type(self)(self.maps[0].copy())

    __copy__ = copy

    def new_child(self, m=None, **items):
        child = {} if m is None else m
        if items:
            child.update(items)
        return type(self)(child, *self.maps)

    @property
    def parents(self):
        return type(self)(*self.maps[1:])

    def __ior__(self, other):
        self.maps[0].update(other)
        return self

    def __or__(self, other):
        return self.copy().__ior__(other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other):
        return type(self)({**other, **self}) if isinstance(other, Mapping) else NotImplemented

    def __repr__(self):
        return f"{type(self).__name__}({repr(self.maps)[1:-1]})"


class _Wrapper:
    def __len__(self):
        return len(self.data)

    def __contains__(self, item):
        return item in self.data

    def __setitem__(self, key, item):
        self.data[key] = item

    def __delitem__(self, key):
        del self.data[key]

    def __repr__(self):
        return repr(self.data)

    def __copy__(self):
        twin = type(self).__new__(type(self))
        twin.__dict__.update(self.__dict__, data=self.data.copy())
        return twin

    copy = __copy__


def _unwrap(value):
    return value.data if isinstance(value, _Wrapper) else value


class UserDict(_Wrapper, MutableMapping):
    __module__ = "collections"

    def __init__(self, dict=None, /, **items):
        self.data = {}
        self.update(() if dict is None else dict, **items)

    def __getitem__(self, key):
        if key not in self.data and hasattr(type(self), "__missing__"):
            return self.__missing__(key)
        return self.data[key]

    def __iter__(self):
        return iter(self.data)

    def get(self, key, default=None):
        return self[key] if key in self else default

    def __or__(self, other):
        return type(self)(self.data | _unwrap(other))

    def __ror__(self, other):
        return type(self)(_unwrap(other) | self.data)

    def __ior__(self, other):
        self.data |= _unwrap(other)
        return self

    @classmethod
    def fromkeys(cls, iterable, value=None):
        return cls((key, value) for key in iterable)


def _passing_on(function):
    return lambda self, *args, **options: function(self.data, *map(_unwrap, args), **options)


class UserList(_Wrapper, MutableSequence):
    __module__ = "collections"

    def __init__(self, initlist=None):
        self.data = [] if initlist is None else list(initlist)

    def __getitem__(self, i):
        return type(self)(self.data[i]) if isinstance(i, slice) else self.data[i]

    def __add__(self, other):
        return type(self)(self.data + list(other))

    def __radd__(self, other):
        return type(self)(list(other) + self.data)

    def __iadd__(self, other):
        self.data += list(other)
        return self

    def __mul__(self, n):
        return type(self)(self.data * n)

    __rmul__ = __mul__

    def __imul__(self, n):
        self.data *= n
        return self

    def append(self, item):
        self.data.append(item)

    def insert(self, i, item):
        self.data.insert(i, item)

    __eq__, __lt__, __le__, __gt__, __ge__ = map(_passing_on, (operator.eq, operator.lt, operator.le, operator.gt, operator.ge))
    pop, remove, clear, count = map(_passing_on, (list.pop, list.remove, list.clear, list.count))
    index, reverse, sort, extend = map(_passing_on, (list.index, list.reverse, list.sort, list.extend))
