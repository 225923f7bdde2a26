"""Names for the types that have no built-in name."""
import _library


def _generator():
    yield


async def _coroutine():
    pass


async def _async_generator():
    yield


def coroutine(func):
    if not callable(func):
        raise TypeError("types.coroutine() expects a callable")
    kind = _library.kind(func) if isinstance(func, FunctionType) else None
    if kind not in ("generator", "coroutine"):
        _library.refuse("types.coroutine(a plain function)")
    return _library.make_awaitable(func)


class SimpleNamespace:
    def __init__(self, mapping_or_iterable=(), /, **kwargs):
        for name, value in dict(mapping_or_iterable, **kwargs).items():
            setattr(self, name, value)

    def __repr__(self):
        name = "namespace" if type(self) is SimpleNamespace else type(self).__name__
        return f"{name}({', '.join(f'{key}={value!r}' for key, value in self.__dict__.items())})"

    def __eq__(self, other):
        return self.__dict__ == other.__dict__ if isinstance(other, SimpleNamespace) else NotImplemented


class MappingProxyType:
    def __init__(self, mapping):
        self._mapping = mapping
        for name in "get", "keys", "values", "items", "copy":
            setattr(self, name, getattr(mapping, name))

    def __getitem__(self, key):
        return self._mapping[key]

    def __contains__(self, key):
        return key in self._mapping

    def __iter__(self):
        return iter(self._mapping)

    def __len__(self):
        return len(self._mapping)

    def __eq__(self, other):
        return self._mapping == other

    def __str__(self):
        return str(self._mapping)

    def __repr__(self):
        return f"mappingproxy({self._mapping!r})"


MappingProxyType.__name__ = MappingProxyType.__qualname__ = "mappingproxy"
MappingProxyType.__module__ = "builtins"


def _show(hint):
    if isinstance(hint, list):
        return f"[{', '.join(map(_show, hint))}]"
    if isinstance(hint, type):
        return hint.__qualname__ if hint.__module__ == "builtins" else f"{hint.__module__}.{hint.__qualname__}"
    return "..." if hint is ... else repr(hint)


class _Joinable:
    def __or__(self, other):
        return UnionType((self, other))

    def __ror__(self, other):
        return UnionType((other, self))


class GenericAlias(_Joinable):
    def __init__(self, origin, args, /):
        self.__origin__ = origin
        self.__args__ = args if isinstance(args, tuple) else (args,)

    def __repr__(self):
        return f"{_show(self.__origin__)}[{', '.join(map(_show, self.__args__)) or '()'}]"

    def __eq__(self, other):
        return isinstance(other, GenericAlias) and (self.__origin__, self.__args__) == (other.__origin__, other.__args__)

    def __hash__(self):
        return hash(self.__origin__)

    def __call__(self, *args, **kwargs):
        return self.__origin__(*args, **kwargs)

    def __getattr__(self, name):
        return getattr(self.__origin__, name)

    def __mro_entries__(self, bases):
        return self.__origin__,

    def __instancecheck__(self, instance):
        raise TypeError("isinstance() argument 2 cannot be a parameterized generic")


class UnionType(_Joinable):
    def __new__(cls, hints):
        members = {}
        for hint in hints:
            members.update(dict.fromkeys(hint.__args__ if isinstance(hint, cls) else [NoneType if hint is None else hint]))
        if len(members) == 1:
            return next(iter(members))
        union = super().__new__(cls)
        union.__args__ = tuple(members)
        return union

    def __repr__(self):
        return " | ".join("None" if hint is NoneType else _show(hint) for hint in self.__args__)

    def __eq__(self, other):
        return set(self.__args__) == set(other.__args__) if isinstance(other, UnionType) else NotImplemented

    def __hash__(self):
        return hash(frozenset(self.__args__))

    def __instancecheck__(self, instance):
        return isinstance(instance, self.__args__)

    def __subclasscheck__(self, subclass):
        return issubclass(subclass, self.__args__)


FunctionType = LambdaType = type(_show)
BuiltinFunctionType = BuiltinMethodType = type(len)
MethodType = type(SimpleNamespace().__repr__)
GeneratorType = type(_generator())
CoroutineType = type(_coroutine())
AsyncGeneratorType = type(_async_generator())
ModuleType = type(_library)
NoneType = type(None)
EllipsisType = type(...)
NotImplementedType = type(NotImplemented)

try:
    raise ValueError
except ValueError as _error:
    TracebackType = type(_error.__traceback__)
