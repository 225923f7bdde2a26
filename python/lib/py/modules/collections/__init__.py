"""Containers. Those that are C in CPython are native here, so that the same calls are atomic."""

from _collections import OrderedDict, defaultdict, deque, _count_elements
from itertools import chain as _chain, repeat as _repeat, starmap as _starmap
from operator import itemgetter as _itemgetter

from _library import execute as _execute, refuse as _refuse

_KEYWORDS = (
    "False None True and as assert async await break class continue def del elif else except finally for from global if "
    "import in is lambda nonlocal not or pass raise return try while with yield"
)


def __getattr__(name):
    # These need collections.abc, which most programs never pay for.
    if name in ("ChainMap", "UserDict", "UserList"):
        from collections import _wrappers

        return getattr(_wrappers, name)
    if name == "abc":
        import collections.abc

        return collections.abc
    if name == "UserString":
        _refuse("collections.UserString")
    raise AttributeError(f"module 'collections' has no attribute {name!r}")


def _name_fault(name, earlier, is_field=True):
    if not name.isidentifier():
        return "Type names and field names must be valid identifiers"
    if name in _KEYWORDS.split():
        return "Type names and field names cannot be a keyword"
    if is_field and name.startswith("_"):
        return "Field names cannot start with an underscore"
    if name in earlier:
        return "Encountered duplicate field name"


def _no_setter(self, value):
    raise AttributeError("can't set attribute")


def namedtuple(typename, field_names, *, rename=False, defaults=None, module=None):
    if isinstance(field_names, str):
        field_names = field_names.replace(",", " ").split()
    if fault := _name_fault(typename, (), is_field=False):
        raise ValueError(f"{fault}: {typename!r}")
    fields = ()
    for name in map(str, field_names):
        fault = _name_fault(name, fields)
        if fault and not rename:
            raise ValueError(f"{fault}: {name!r}")
        fields += (f"_{len(fields)}" if fault else name,)
    defaults = tuple(defaults or ())
    if len(defaults) > len(fields):
        raise TypeError("Got more default values than field names")

    listed = "".join(name + ", " for name in fields)
    scope = {"_new": tuple.__new__, "__name__": __name__}
    _execute(f"def __new__(_cls, {listed}): return _new(_cls, ({listed}))", scope)
    new = scope["__new__"]
    new.__defaults__ = defaults or None
    new.__qualname__ = typename + ".__new__"

    def _make(cls, iterable):
        made = tuple.__new__(cls, iterable)
        if len(made) != len(fields):
            raise TypeError(f"Expected {len(fields)} arguments, got {len(made)}")
        return made

    def _replace(self, /, **changes):
        made = self._make([changes.pop(name, old) for name, old in zip(fields, self)])
        if changes:
            raise TypeError(f"Got unexpected field names: {list(changes)!r}")
        return made

    def __repr__(self):
        return type(self).__name__ + "(" + ", ".join([f"{name}={value!r}" for name, value in zip(fields, self)]) + ")"

    members = {name: property(_itemgetter(place), _no_setter) for place, name in enumerate(fields)}
    members.update(
        __doc__=f"{typename}({listed[:-1] if len(fields) == 1 else listed[:-2]})",
        __module__=module or "__main__",
        __slots__=(),
        __match_args__=fields,
        __new__=new,
        __repr__=__repr__,
        __replace__=_replace,
        __getnewargs__=lambda self: tuple(self),
        _fields=fields,
        _field_defaults=dict(zip(fields[len(fields) - len(defaults) :], defaults)),
        _make=classmethod(_make),
        _replace=_replace,
        _asdict=lambda self: dict(zip(fields, self)),
    )
    return type(typename, (tuple,), members)


def _is_mapping(value):
    return isinstance(value, dict) or hasattr(value, "keys") and hasattr(value, "items")


def _combining(combine):
    def method(self, other):
        if not isinstance(other, Counter):
            return NotImplemented
        return Counter({key: count for key in {**self, **other} if (count := combine(self[key], other[key])) > 0})

    return method


def _combining_in_place(combine):
    def method(self, other):
        for key in {**self, **other}:
            self[key] = combine(self[key], other[key] if key in other else 0)
            if not self[key] > 0:
                del self[key]
        return self

    return method


def _comparing(holds):
    def method(self, other):
        if not isinstance(other, Counter):
            return NotImplemented
        return holds({(self[key] > other[key]) - (self[key] < other[key]) for key in {**self, **other}} - {0})

    return method


class Counter(dict):
    def __init__(self, iterable=None, /, **counts):
        self.update(iterable, **counts)

    def __missing__(self, key):
        return 0

    def __delitem__(self, key):
        self.pop(key, None)

    def update(self, iterable=None, /, **counts):
        if iterable is None:
            pass
        elif not _is_mapping(iterable):
            _count_elements(self, iterable)
        elif not self:
            super().update(iterable)
        else:
            for key, count in iterable.items():
                self[key] = count + self.get(key, 0)
        if counts:
            self.update(counts)

    def subtract(self, iterable=None, /, **counts):
        for source in ({} if iterable is None else iterable, counts):
            for key, count in source.items() if _is_mapping(source) else zip(source, _repeat(1)):
                self[key] = self.get(key, 0) - count

    def total(self):
        return sum(self.values())

    def most_common(self, n=None):
        ranked = sorted(self.items(), key=_itemgetter(1), reverse=True)
        return ranked if n is None else ranked[: max(n, 0)]

    def elements(self):
        return _chain.from_iterable(_starmap(_repeat, self.items()))

    @classmethod
    def fromkeys(cls, iterable, v=None):
        raise NotImplementedError("Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")

    def copy(self):
        return type(self)(self)

    def __reduce__(self):
        return type(self), (dict(self),)

    def __repr__(self):
        try:
            ranked = dict(self.most_common())
        except TypeError:
            ranked = dict(self)
        return f"{type(self).__name__}({ranked or ''})"

    def __pos__(self):
        return Counter() + self

    def __neg__(self):
        return Counter() - self

    __add__, __iadd__ = _combining(lambda a, b: a + b), _combining_in_place(lambda a, b: a + b)
    __sub__, __isub__ = _combining(lambda a, b: a - b), _combining_in_place(lambda a, b: a - b)
    __or__, __ior__ = _combining(max), _combining_in_place(max)
    __and__, __iand__ = _combining(min), _combining_in_place(min)
    __eq__, __ne__ = _comparing(lambda signs: not signs), _comparing(bool)
    __le__, __lt__ = _comparing(lambda signs: 1 not in signs), _comparing(lambda signs: signs == {-1})
    __ge__, __gt__ = _comparing(lambda signs: -1 not in signs), _comparing(lambda signs: signs == {1})
