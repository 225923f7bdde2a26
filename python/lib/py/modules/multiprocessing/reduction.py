"""How an object is pickled, where it is not a number, a string, a list, a tuple or a dict.

Functions and classes go by name, so the other process must have them too.
"""

import _library
import sys
from copy import _defines, _state
from pickle import PicklingError

_Function = type(_defines)
# A subinterpreter sets this to what gives it the program's names, since it gets those only if it must.
when_missing = None


def _look_up(module, name):
    found = _library.load(module)
    for part in name.split("."):
        found = getattr(found, part)
    return found


def _find(module, name):
    try:
        return _look_up(module, name)
    except (AttributeError, ImportError):
        if not (when_missing and module.endswith("main__") and when_missing()):
            raise AttributeError(f"Can't get attribute '{name}' on {sys.modules.get(module)!r}") from None
    return _find(module, name)


def _by_name(thing, name):
    module = thing.__module__
    if "<locals>" in name:
        raise AttributeError(f"Can't get local object '{name}'")
    try:
        found = _look_up(module, name)
    except (AttributeError, ImportError):
        raise PicklingError(f"Can't pickle {thing!r}: attribute lookup {name} on {module} failed") from None
    if found is not thing:
        raise PicklingError(f"Can't pickle {thing!r}: it's not the same object as {module}.{name}")
    return (None, module, name), None


def _base_of(kind):
    """Returns the native class that holds the value of an instance."""
    return next(base for base in kind.__mro__ if _library.is_native(base))


def _recipe(thing):
    """Returns the function that makes the thing, and its arguments. For most classes that leaves it empty."""
    kind = type(thing)
    if isinstance(thing, BaseException):
        return kind, thing.args
    if hasattr(kind, "_member_map_"):
        return kind, (thing.value,)
    if _defines(kind, "__getnewargs__"):
        return _new, (kind, kind, *thing.__getnewargs__())
    base = _base_of(kind)
    if base in (object, list, dict) or base.__name__ == "OrderedDict":
        return _new, (base, kind)
    if base in (int, float, str, bytes):
        return _new, (base, kind, base.__add__(thing, base()))
    if base in (tuple, frozenset):
        return _new, (base, kind, list(thing))
    if base in (set, bytearray):
        return kind, (list(thing) if base is set else bytes(thing),)
    if base is slice:
        return slice, (thing.start, thing.stop, thing.step)
    if base.__name__ == "deque":
        return kind, (list(thing), thing.maxlen)
    if base.__name__ == "defaultdict":
        return kind, (thing.default_factory,)
    if base.__name__ == "partial":
        return _partial, (kind, thing.func, thing.args, thing.keywords)
    if base.__name__ == "Pattern":
        return sys.modules["re"].compile, (thing.pattern, thing.flags)
    if base.__module__ in ("_thread", "_io") or base.__name__ in _UNPICKLABLE:
        raise TypeError(f"cannot pickle '{(base.__module__ + '.').removeprefix('builtins.')}{base.__name__}' object")
    _library.refuse(f"pickle({kind.__name__})")


_UNPICKLABLE = ("generator", "coroutine", "module", "traceback", "dict_keys", "dict_values", "dict_items", "Match")


def _new(base, kind, *args):
    return base.__new__(kind, *args)


def _partial(kind, function, args, keywords):
    return kind(function, *args, **keywords)


def take_apart(thing):
    """Returns what to give make, and what to give fill."""
    kind = type(thing)
    if kind is _Function or isinstance(thing, type) or kind.__name__ == "_lru_cache_wrapper":
        return _by_name(thing, thing.__qualname__)
    if kind.__name__ in ("method", "builtin_function_or_method"):
        return (getattr, (thing.__self__, thing.__name__)), None
    if _defines(kind, "__reduce_ex__") or _defines(kind, "__reduce__"):
        reduced = thing.__reduce_ex__(4) if _defines(kind, "__reduce_ex__") else thing.__reduce__()
        if isinstance(reduced, str):
            return _by_name(thing, reduced)
        maker, args, state, items, pairs = (*reduced, None, None, None)[:5]
        return (maker, args), (state, items and list(items), pairs and list(pairs))
    recipe = _recipe(thing)
    if hasattr(kind, "_member_map_"):
        return recipe, None
    state = thing.__getstate__() if _defines(kind, "__getstate__") else _state(thing)
    return recipe, (state, list(thing) if isinstance(thing, list) else None, list(thing.items()) if isinstance(thing, dict) else None)


def make(recipe):
    return _find(*recipe[1:]) if recipe[0] is None else recipe[0](*recipe[1])


def fill(thing, filling):
    state, items, pairs = filling
    if items:
        thing.extend(items)
    for key, value in pairs or ():
        thing[key] = value
    if state is not None and _defines(type(thing), "__setstate__"):
        thing.__setstate__(state)
    elif state:
        for name, value in state.items():
            object.__setattr__(thing, name, value)
