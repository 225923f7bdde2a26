"""Shallow and deep copies."""
import sys

import _library

_IMMUTABLE = {type(None), type(...), type(NotImplemented), bool, int, float, str, bytes, range, slice, type(len), type(lambda: 0), property}


class Error(Exception):
    pass


error = Error


def _is_atom(value):
    return type(value) in _IMMUTABLE or isinstance(value, type)


def copy(x):
    if _is_atom(x) or type(x) in (tuple, frozenset):
        return x
    if type(x) in (list, dict, set, bytearray):
        return x.copy()
    if hasattr(type(x), "__copy__"):
        return x.__copy__()
    return _rebuild(x, lambda part: part, {})


def deepcopy(x, memo=None):
    if _is_atom(x):
        return x
    if memo is None:
        memo = {}
    if id(x) not in memo:
        # Keeping the original stops another object from getting its id.
        memo.setdefault(id(memo), []).append(x)
        memo[id(x)] = x.__deepcopy__(memo) if hasattr(type(x), "__deepcopy__") else _rebuild(x, lambda part: deepcopy(part, memo), memo)
    return memo[id(x)]


def replace(obj, /, **changes):
    method = getattr(type(obj), "__replace__", None) or getattr(type(obj), "_replace", None)
    if method is None:
        raise TypeError(f"replace() does not support {type(obj).__name__} objects")
    return method(obj, **changes)


def _defines(cls, name):
    return any(type(base.__dict__.get(name)) is type(copy) for base in cls.__mro__)


def _shell(x, clone):
    """Makes an object like x. It is empty if it can be filled later, which lets it contain itself."""
    cls = type(x)
    collections = sys.modules.get("collections")
    if isinstance(x, (tuple, frozenset)):
        items = [clone(item) for item in x]
        if cls is tuple and all(new is old for new, old in zip(items, x)):
            return x
        return (tuple if isinstance(x, tuple) else frozenset).__new__(cls, items)
    if collections and isinstance(x, collections.deque):
        return cls((), x.maxlen)
    if collections and isinstance(x, collections.defaultdict):
        return cls(x.default_factory)
    if isinstance(x, BaseException):
        return cls(*clone(x.args))
    if isinstance(x, bytearray):
        return cls(x)
    if cls.__module__ == "functools" and cls.__name__ == "partial":
        return cls(x.func, *clone(x.args), **clone(x.keywords))
    for base in int, float, str, bytes:
        if isinstance(x, base):
            return base.__new__(cls, base.__add__(x, base()))
    if not isinstance(x, (list, dict, set)) and not _library.is_plain(x):
        if cls.__module__ == "_thread" or cls.__name__ in ("generator", "coroutine", "module"):
            raise TypeError(f"cannot pickle '{'_thread.' * (cls.__module__ == '_thread')}{cls.__name__}' object")
        _library.refuse(f"copy({cls.__name__})")
    return cls.__new__(cls)


def _rebuild(x, clone, memo):
    cls = type(x)
    if cls.__name__ == "method":
        return cls(x.__func__, clone(x.__self__))
    if _defines(cls, "__reduce__"):
        maker, args, *rest = x.__reduce__()
        if any(part is not None for part in rest[1:]):
            _library.refuse("__reduce__()[3:]")
        twin = memo[id(x)] = maker(*clone(args))
        state = rest[0] if rest else None
    else:
        twin = memo[id(x)] = _shell(x, clone)
        if twin is x:
            return x
        _fill(twin, x, clone)
        state = x.__getstate__() if _defines(cls, "__getstate__") else _state(x)
    if state and _defines(cls, "__setstate__"):
        twin.__setstate__(clone(state))
    elif state:
        for name, value in state.items():
            object.__setattr__(twin, name, clone(value))
    return twin


def _fill(twin, x, clone):
    collections = sys.modules.get("collections")
    if isinstance(x, dict):
        for key, value in x.items():
            twin[clone(key)] = clone(value)
    elif isinstance(x, set):
        twin.update([clone(item) for item in x])
    elif isinstance(x, list) or collections and isinstance(x, collections.deque):
        twin.extend([clone(item) for item in x])


def _state(x):
    if type(x) in (list, dict, set, tuple, frozenset):
        return None
    state = dict(getattr(x, "__dict__", {}))
    for base in type(x).__mro__:
        slots = base.__dict__.get("__slots__", ())
        state.update((name, getattr(x, name)) for name in ([slots] if isinstance(slots, str) else slots) if hasattr(x, name))
    return state
