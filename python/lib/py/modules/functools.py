"""Functions on functions. partial, reduce and the cache are native, as they are C in CPython."""

from _functools import partial, reduce, _lru_cache_wrapper

WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__", "__annotations__", "__type_params__")
WRAPPER_UPDATES = ("__dict__",)
_CacheInfo = None


def update_wrapper(wrapper, wrapped, assigned=WRAPPER_ASSIGNMENTS, updated=WRAPPER_UPDATES):
    if assigned is WRAPPER_ASSIGNMENTS:
        assigned = assigned[:4]  # annotations are not kept
    for name in assigned:
        if hasattr(wrapped, name):
            setattr(wrapper, name, getattr(wrapped, name))
    for name in updated:
        getattr(wrapper, name).update(getattr(wrapped, name, ()))
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped, assigned=WRAPPER_ASSIGNMENTS, updated=WRAPPER_UPDATES):
    return lambda wrapper: update_wrapper(wrapper, wrapped, assigned, updated)


def _cache_info(*figures):
    global _CacheInfo
    if _CacheInfo is None:
        from collections import namedtuple

        _CacheInfo = namedtuple("CacheInfo", "hits misses maxsize currsize", module=__name__)
    return _CacheInfo(*figures)


def lru_cache(maxsize=128, typed=False):
    if callable(maxsize):
        return lru_cache(128, typed)(maxsize)
    if maxsize is not None:
        if not isinstance(maxsize, int):
            raise TypeError("Expected first argument to be an integer, a callable, or None")
        maxsize = max(maxsize, 0)

    def decorate(function):
        cached = _lru_cache_wrapper(function, maxsize, typed, _cache_info)
        cached.cache_parameters = lambda: dict(maxsize=maxsize, typed=typed)
        return update_wrapper(cached, function)

    return decorate


def cache(user_function, /):
    return lru_cache(None)(user_function)


class cached_property:
    """Takes no lock, as from Python 3.12: two threads may both compute the value."""

    def __init__(self, func):
        self.func = func
        self.attrname = None
        self.__doc__ = func.__doc__

    def __set_name__(self, owner, name):
        self.attrname = name

    def __get__(self, instance, owner=None):
        if instance is None:
            return self
        if self.attrname is None:
            raise TypeError("Cannot use cached_property instance without calling __set_name__ on it.")
        if not hasattr(instance, "__dict__"):
            raise TypeError(f"No '__dict__' attribute on {type(instance).__name__!r} instance to cache {self.attrname!r} property.")
        known = instance.__dict__
        if self.attrname in known:
            return known[self.attrname]
        value = known[self.attrname] = self.func(instance)
        return value


def _derived_order(known, wanted):
    same_way = known[2] == wanted[2]
    with_equal = wanted[3] == "e"

    def compare(self, other):
        result = getattr(type(self), known)(self, other)
        if result is NotImplemented:
            return result
        if not same_way:
            result = not result
            if known[3] != wanted[3]:
                return result
        return (result or self == other) if with_equal else (result and self != other)

    compare.__name__ = wanted
    return compare


def total_ordering(cls):
    orders = ("__lt__", "__le__", "__gt__", "__ge__")
    defined = [name for name in orders if getattr(cls, name, None) is not getattr(object, name, None)]
    if not defined:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in orders:
        if name not in defined:
            setattr(cls, name, _derived_order(defined[0], name))
    return cls


def cmp_to_key(mycmp):
    class KeyWrapper:
        def __init__(self, obj):
            self.obj = obj

        __lt__ = lambda self, other: mycmp(self.obj, other.obj) < 0
        __le__ = lambda self, other: mycmp(self.obj, other.obj) <= 0
        __eq__ = lambda self, other: mycmp(self.obj, other.obj) == 0
        __ge__ = lambda self, other: mycmp(self.obj, other.obj) >= 0
        __gt__ = lambda self, other: mycmp(self.obj, other.obj) > 0

    return KeyWrapper


class partialmethod:
    def __init__(self, func, /, *args, **keywords):
        self.func, self.args, self.keywords = func, args, keywords

    def __get__(self, instance, owner=None):
        if instance is None and not isinstance(self.func, (classmethod, staticmethod)):
            return lambda first, /, *args, **keywords: self.__get__(first, owner)(*args, **keywords)
        bound = self.func.__get__(instance, owner) if hasattr(self.func, "__get__") else partial(self.func, instance)
        return partial(bound, *self.args, **self.keywords)


def singledispatch(func):
    registry = {object: func}

    def dispatch(cls):
        for base in cls.__mro__[:-1]:
            if base in registry:
                return registry[base]
        for abstract in reversed(registry):
            if issubclass(cls, abstract):
                return registry[abstract]

    def register(cls, func=None):
        if not isinstance(cls, type):
            from _library import refuse

            refuse(f"singledispatch.register({getattr(cls, '__name__', cls)})")
        if func is None:
            return partial(register, cls)
        registry[cls] = func
        return func

    @wraps(func)
    def wrapper(*args, **keywords):
        if not args:
            raise TypeError(f"{func.__name__} requires at least 1 positional argument")
        return dispatch(type(args[0]))(*args, **keywords)

    wrapper.register, wrapper.dispatch, wrapper.registry = register, dispatch, registry
    return wrapper
