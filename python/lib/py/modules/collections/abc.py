"""The abstract classes of containers, iterators and callables."""
from abc import ABCMeta, abstractmethod
from collections import deque
from types import GenericAlias, MappingProxyType

from _library import lookup as _lookup

_NOTHING = object()


class _Interface(metaclass=ABCMeta):
    """A class that has all of `_methods` counts as a subclass of the interface that lists them."""
    __slots__ = ()

    def __class_getitem__(cls, item):
        return GenericAlias(cls, item)

    @classmethod
    def __subclasshook__(cls, other):
        methods = cls.__dict__.get("_methods")
        if methods and all(_lookup(other, name) is not None for name in methods):
            return True
        return NotImplemented


def _required():
    return abstractmethod(lambda self, *args: None)


class Hashable(_Interface):
    _methods = "__hash__",
    __hash__ = _required()


class Callable(_Interface):
    _methods = "__call__",
    __call__ = _required()


class Sized(_Interface):
    _methods = "__len__",
    __len__ = _required()


class Container(_Interface):
    _methods = "__contains__",
    __contains__ = _required()


class Iterable(_Interface):
    _methods = "__iter__",
    __iter__ = _required()


class Reversible(Iterable):
    _methods = "__iter__", "__reversed__"
    __reversed__ = _required()


class Iterator(Iterable):
    _methods = "__iter__", "__next__"
    __next__ = _required()

    def __iter__(self):
        return self


class Generator(Iterator):
    _methods = "__iter__", "__next__", "send", "throw", "close"
    send = throw = _required()

    def __next__(self):
        return self.send(None)


class Awaitable(_Interface):
    _methods = "__await__",
    __await__ = _required()


class Coroutine(Awaitable):
    _methods = "__await__", "send", "throw", "close"
    send = throw = _required()


class AsyncIterable(_Interface):
    _methods = "__aiter__",
    __aiter__ = _required()


class AsyncIterator(AsyncIterable):
    _methods = "__aiter__", "__anext__"
    __anext__ = _required()

    def __aiter__(self):
        return self


class AsyncGenerator(AsyncIterator):
    _methods = "__aiter__", "__anext__", "asend", "athrow", "aclose"
    asend = athrow = _required()

    async def __anext__(self):
        return await self.asend(None)


class Collection(Sized, Iterable, Container):
    _methods = "__len__", "__iter__", "__contains__"


class Sequence(Reversible, Collection):
    __getitem__ = _required()

    def __iter__(self):
        position = 0
        while True:
            try:
                item = self[position]
            except IndexError:
                return
            yield item
            position += 1

    def __reversed__(self):
        return (self[position] for position in range(len(self) - 1, -1, -1))

    def __contains__(self, value):
        return value in iter(self)

    def index(self, value, start=0, stop=None):
        for position in range(len(self))[start:stop]:
            if value in (self[position],):
                return position
        raise ValueError

    def count(self, value):
        return list(iter(self)).count(value)


class MutableSequence(Sequence):
    __setitem__ = __delitem__ = insert = _required()

    def append(self, value):
        self.insert(len(self), value)

    def extend(self, values):
        for value in list(values):
            self.append(value)

    def __iadd__(self, values):
        self.extend(values)
        return self

    def pop(self, index=-1):
        value = self[index]
        del self[index]
        return value

    def remove(self, value):
        del self[self.index(value)]

    def clear(self):
        while len(self):
            self.pop()

    def reverse(self):
        for position, value in enumerate(list(reversed(self))):
            self[position] = value


def _between(kind):
    """Makes an operator decline an operand that is not of the kind, which is looked up when it is first needed."""
    def decorate(method):
        return lambda self, other: method(self, other) if isinstance(other, globals()[kind]) else NotImplemented
    return decorate


class Set(Collection):
    @classmethod
    def _from_iterable(cls, items):
        return cls(items)

    def isdisjoint(self, other):
        return not any(item in self for item in other)

    @_between("Set")
    def __le__(self, other):
        return all(item in other for item in self)

    @_between("Set")
    def __ge__(self, other):
        return all(item in self for item in other)

    @_between("Set")
    def __lt__(self, other):
        return len(self) < len(other) and self <= other

    @_between("Set")
    def __gt__(self, other):
        return len(self) > len(other) and self >= other

    @_between("Set")
    def __eq__(self, other):
        return len(self) == len(other) and self <= other

    @_between("Iterable")
    def __and__(self, other):
        return self._from_iterable(item for item in other if item in self)

    @_between("Iterable")
    def __or__(self, other):
        return self._from_iterable([*self, *other])

    @_between("Iterable")
    def __sub__(self, other):
        other = list(other)
        return self._from_iterable(item for item in self if item not in other)

    @_between("Iterable")
    def __rsub__(self, other):
        return self._from_iterable(item for item in other if item not in self)

    @_between("Iterable")
    def __xor__(self, other):
        other = list(other)
        return (self - other) | (other - self)

    __rand__ = __and__
    __ror__ = __or__
    __rxor__ = __xor__


class MutableSet(Set):
    add = discard = _required()

    def remove(self, value):
        if value not in self:
            raise KeyError(value)
        self.discard(value)

    def pop(self):
        for value in self:
            self.discard(value)
            return value
        raise KeyError

    def clear(self):
        while len(self):
            self.pop()

    def __ior__(self, other):
        for value in other:
            self.add(value)
        return self

    def __isub__(self, other):
        for value in list(other):
            self.discard(value)
        return self

    def __iand__(self, other):
        return self.__isub__(self - other)

    def __ixor__(self, other):
        other = self._from_iterable(other)
        new = other - self
        return self.__isub__(other).__ior__(new)


class MappingView(Sized):
    def __init__(self, mapping):
        self._mapping = mapping

    def __len__(self):
        return len(self._mapping)

    def __repr__(self):
        return f"{type(self).__name__}({self._mapping!r})"

    def __contains__(self, value):
        return value in iter(self)

    @classmethod
    def _from_iterable(cls, items):
        return set(items)


class KeysView(MappingView, Set):
    def __iter__(self):
        return iter(self._mapping)

    def __contains__(self, key):
        return key in self._mapping


class ValuesView(MappingView, Collection):
    def __iter__(self):
        return (self._mapping[key] for key in self._mapping)


class ItemsView(MappingView, Set):
    def __iter__(self):
        return ((key, self._mapping[key]) for key in self._mapping)


class Mapping(Collection):
    __getitem__ = _required()
    __reversed__ = None

    def get(self, key, default=None):
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key):
        return Mapping.get(self, key, _NOTHING) is not _NOTHING

    def keys(self):
        return KeysView(self)

    def values(self):
        return ValuesView(self)

    def items(self):
        return ItemsView(self)

    @_between("Mapping")
    def __eq__(self, other):
        return dict(self.items()) == dict(other.items())


class MutableMapping(Mapping):
    __setitem__ = __delitem__ = _required()

    def pop(self, key, default=_NOTHING):
        value = self[key] if default is _NOTHING else Mapping.get(self, key, _NOTHING)
        if value is _NOTHING:
            return default
        del self[key]
        return value

    def popitem(self):
        for key in self:
            return key, self.pop(key)
        raise KeyError

    def clear(self):
        while len(self):
            self.popitem()

    def update(self, other=(), /, **more):
        pairs = [(key, other[key]) for key in other.keys()] if hasattr(other, "keys") else other
        for key, value in [*pairs, *more.items()]:
            self[key] = value

    def setdefault(self, key, default=None):
        value = Mapping.get(self, key, _NOTHING)
        if value is _NOTHING:
            self[key] = value = default
        return value


for _abstract, _concrete in [
    (Sequence, tuple), (Sequence, str), (Sequence, bytes), (Sequence, range), (MutableSequence, list), (MutableSequence, deque),
    (Set, frozenset), (MutableSet, set), (Mapping, MappingProxyType), (MutableMapping, dict), (MutableSequence, bytearray),
    (KeysView, type({}.keys())), (ValuesView, type({}.values())), (ItemsView, type({}.items())),
]:
    _abstract.register(_concrete)
