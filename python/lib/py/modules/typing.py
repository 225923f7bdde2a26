"""Type hints. As in CPython they check nothing; they need only be built, compared and printed."""
import sys
from abc import ABCMeta
from types import GenericAlias, UnionType, _show

import _library

TYPE_CHECKING = False
_NoneType = type(None)


def _tidy(hint):
    if isinstance(hint, list):
        return [_tidy(item) for item in hint]
    return _NoneType if hint is None else ForwardRef(hint) if isinstance(hint, str) else hint


def _as_tuple(items):
    return items if isinstance(items, tuple) else (items,)


class _Hint:
    def __or__(self, other):
        return Union[self, other]

    def __ror__(self, other):
        return Union[other, self]


class ForwardRef(_Hint):
    def __init__(self, arg):
        self.__forward_arg__ = arg

    def __repr__(self):
        return f"ForwardRef({self.__forward_arg__!r})"

    def __eq__(self, other):
        return isinstance(other, ForwardRef) and repr(self) == repr(other)

    def __hash__(self):
        return hash(self.__forward_arg__)


class _GenericAlias(_Hint):
    def __init__(self, name, origin, args):
        self._name = name
        self.__origin__ = origin
        self.__args__ = args

    def __repr__(self):
        args = self.__args__
        if self.__origin__ is Union and len(args) == 2 and _NoneType in args:
            return f"typing.Optional[{_show(args[args[0] is _NoneType])}]"
        return f"{self._name}[{', '.join(map(_show, args)) or '()'}]"

    def __eq__(self, other):
        if not isinstance(other, _GenericAlias) or self.__origin__ is not other.__origin__:
            return False
        return set(self.__args__) == set(other.__args__) if self.__origin__ is Union else self.__args__ == other.__args__

    def __hash__(self):
        return hash(self._name)

    def __getitem__(self, items):
        given = dict(zip(_variables(self), map(_tidy, _as_tuple(items))))
        return _substitute(self, given)

    def __call__(self, *args, **kwargs):
        return self.__origin__(*args, **kwargs)

    def __getattr__(self, name):
        if name.startswith("__") and name != "__name__":
            raise AttributeError(name)
        return getattr(self.__origin__, name)

    def __mro_entries__(self, bases):
        origin = self.__origin__
        later = [get_origin(base) or base for base in bases[bases.index(self) + 1:]]
        if origin is Generic and any(isinstance(base, type) and issubclass(base, Generic) for base in later):
            return ()
        return (origin,) if issubclass(origin, Generic) or later else (origin, Generic)

    def __instancecheck__(self, instance):
        if self.__origin__ is not Union:
            raise TypeError("Subscripted generics cannot be used with class and instance checks")
        return isinstance(instance, self.__args__)


def _variables(hint):
    if isinstance(hint, TypeVar):
        return [hint]
    inner = hint if isinstance(hint, list) else hint.__args__ if isinstance(hint, _GenericAlias) else ()
    return list({variable: None for item in inner for variable in _variables(item)})


def _substitute(hint, given):
    if isinstance(hint, list):
        return [_substitute(item, given) for item in hint]
    if isinstance(hint, _GenericAlias):
        return _GenericAlias(hint._name, hint.__origin__, tuple(_substitute(item, given) for item in hint.__args__))
    return given.get(hint, hint) if isinstance(hint, TypeVar) else hint


class _SpecialForm(_Hint):
    def __init__(self, name):
        self.__name__ = name

    def __repr__(self):
        return "typing." + self.__name__

    def __getitem__(self, items):
        if self is Union or self is Optional:
            return _union(_as_tuple(items) + (None,) * (self is Optional))
        args = _as_tuple(items) if self is Literal or self is Annotated else tuple(map(_tidy, _as_tuple(items)))
        return _GenericAlias(repr(self), self, args)

    def __instancecheck__(self, instance):
        raise TypeError(f"{self} cannot be used with isinstance()")


def _union(hints):
    members = {}
    for hint in hints:
        is_union = get_origin(hint) in (Union, UnionType)
        members.update(dict.fromkeys(hint.__args__ if is_union else [_tidy(hint)]))
    return _GenericAlias("typing.Union", Union, tuple(members)) if len(members) > 1 else next(iter(members))


class _SpecialGenericAlias(_SpecialForm):
    """The old name of a class that takes arguments. The class is imported only if it is needed."""

    def __init__(self, name, module, class_name):
        super().__init__(name)
        self._place = module, class_name

    @property
    def __origin__(self):
        module, name = self._place
        scope = {}
        _library.execute(f"from {module} import {name}", scope)
        return scope[name]

    def __getitem__(self, items):
        return _GenericAlias(repr(self), self.__origin__, tuple(map(_tidy, _as_tuple(items))))

    def __call__(self, *args, **kwargs):
        if self._place[0] == "builtins":
            raise TypeError(f"Type {self.__name__} cannot be instantiated; use {self._place[1]}() instead")
        return self.__origin__(*args, **kwargs)

    def __mro_entries__(self, bases):
        return self.__origin__, Generic

    def __instancecheck__(self, instance):
        return isinstance(instance, self.__origin__)

    def __subclasscheck__(self, subclass):
        return issubclass(subclass, self.__origin__)


for _name in """Annotated Any ClassVar Concatenate Final Literal LiteralString Never NoReturn NotRequired Optional ReadOnly Required Self
        TypeAlias TypeGuard TypeIs Union Unpack IO TextIO BinaryIO SupportsFloat SupportsIndex SupportsInt""".split():
    globals()[_name] = _SpecialForm(_name)
for _module, _names in {
    "builtins": "Dict=dict FrozenSet=frozenset List=list Set=set Tuple=tuple Type=type",
    "collections": "ChainMap Counter DefaultDict=defaultdict Deque=deque OrderedDict",
    "contextlib": "AsyncContextManager=AbstractAsyncContextManager ContextManager=AbstractContextManager",
    "collections.abc": """AbstractSet=Set AsyncGenerator AsyncIterable AsyncIterator Awaitable Callable Collection Container Coroutine
        Generator Hashable ItemsView Iterable Iterator KeysView Mapping MutableMapping MutableSequence MutableSet Reversible Sequence
        Sized ValuesView""",
}.items():
    for _entry in _names.split():
        _name, _, _class_name = _entry.partition("=")
        globals()[_name] = _SpecialGenericAlias(_name, _module, _class_name or _name)
Text = str


class TypeVar(_Hint):
    def __init__(self, name, *constraints, bound=None, covariant=False, contravariant=False, infer_variance=False, default=None):
        self.__name__ = name
        self.__constraints__ = constraints
        self.__bound__ = bound
        self._sign = "" if infer_variance else "+" if covariant else "-" if contravariant else "~"

    def __repr__(self):
        return self._sign + self.__name__


class ParamSpec(TypeVar):
    args = kwargs = Any


AnyStr = TypeVar("AnyStr", bytes, str)


class NewType(_Hint):
    def __init__(self, name, tp):
        self.__name__ = name
        self.__supertype__ = tp

    def __repr__(self):
        return "__main__." + self.__name__

    def __call__(self, value):
        return value


class Generic:
    __slots__ = ()

    def __class_getitem__(cls, items):
        return _GenericAlias(_show(cls), cls, tuple(map(_tidy, _as_tuple(items))))


class _ProtocolMeta(ABCMeta):
    def _members(cls):
        """Returns the names that a protocol asks for, or None for a class that only implements one."""
        if Protocol not in cls.__bases__:
            return None
        if not cls.__dict__.get("_is_runtime_protocol"):
            raise TypeError("Instance and class checks can only be used with @runtime_checkable protocols")
        names = set()
        for base in cls.__mro__[:cls.__mro__.index(Protocol)]:
            names.update(base.__annotations__)
            names.update(name for name, value in base.__dict__.items() if callable(value) or isinstance(value, property))
        return names - {"__init__"}

    def _fits(cls, thing):
        names = cls._members()
        return names is not None and all(hasattr(thing, name) for name in names)

    def __instancecheck__(cls, instance):
        return cls in type(instance).__mro__ or cls._fits(instance)

    def __subclasscheck__(cls, subclass):
        return cls in subclass.__mro__ or cls._fits(subclass)

    def __call__(cls, *args, **kwargs):
        if Protocol in cls.__bases__:
            raise TypeError("Protocols cannot be instantiated")
        return super().__call__(*args, **kwargs)


class Protocol(Generic, metaclass=_ProtocolMeta):
    __slots__ = ()


def runtime_checkable(cls):
    cls._is_runtime_protocol = True
    return cls


class NamedTupleMeta(type):
    def __new__(mcls, name, bases, body):
        import collections
        if not bases:
            return super().__new__(mcls, name, bases, body)
        hints = body.get("__annotations__", {})
        names = list(hints)
        for earlier, later in zip(names, names[1:]):
            if earlier in body and later not in body:
                raise TypeError(f"Non-default namedtuple field {later} cannot follow default field {earlier}")
        cls = collections.namedtuple(name, names, defaults=[body[key] for key in names if key in body], module=body["__module__"])
        cls.__annotations__ = hints
        for key, value in body.items():
            if key not in hints:
                setattr(cls, key, value)
        return cls

    def __call__(cls, typename, fields=(), /):
        return NamedTupleMeta(typename, (cls,), {"__module__": "__main__", "__annotations__": dict(fields)})


class NamedTuple(metaclass=NamedTupleMeta):
    pass


class _TypedDictMeta(type):
    def __new__(mcls, name, bases, body, total=True):
        cls = super().__new__(mcls, name, bases, body)
        inherited = {key: hint for base in bases for key, hint in base.__annotations__.items()}
        cls.__annotations__ = {**inherited, **cls.__annotations__}
        cls.__total__ = total
        return cls

    def __init__(cls, name, bases, body, total=True):
        pass

    def __call__(cls, *args, **kwargs):
        if cls is TypedDict:
            return _TypedDictMeta(args[0], (cls,), {"__module__": "__main__", "__annotations__": args[1]}, **kwargs)
        return dict(*args, **kwargs)

    def __instancecheck__(cls, instance):
        raise TypeError("TypedDict does not support instance and class checks")


class TypedDict(metaclass=_TypedDictMeta):
    pass


def get_origin(tp):
    if isinstance(tp, UnionType):
        return UnionType
    return tp.__origin__ if isinstance(tp, (_GenericAlias, _SpecialGenericAlias, GenericAlias)) else None


def get_args(tp):
    return () if get_origin(tp) is None or isinstance(tp, _SpecialForm) else tp.__args__


def _evaluate(hint, cls):
    """Gives the value of an annotation of a class. The compiler keeps only its text."""
    if not isinstance(hint, str):
        return hint
    scope = {**sys.modules[cls.__module__].__dict__, **{key: value for key, value in cls.__dict__.items() if isinstance(value, type)}}
    _library.execute(f"__hint__ = ({hint})", scope)
    return scope["__hint__"]


def get_type_hints(obj, **others):
    _library.refuse_any(others)
    if not isinstance(obj, type):
        _library.refuse("get_type_hints(function)")
    hints = {}
    for owner in reversed(obj.__mro__):
        for name, text in owner.__dict__.get("__annotations__", {}).items():
            hint = _tidy(_evaluate(_evaluate(text, owner), owner))
            if "ForwardRef(" in repr(hint):
                _library.refuse(f"get_type_hints({hint})")
            hints[name] = hint.__args__[0] if get_origin(hint) is Annotated else hint
    return hints


def cast(typ, val):
    return val


def final(f):
    return f


override = no_type_check = final


def overload(func):
    def placeholder(*args, **kwargs):
        raise NotImplementedError("You should not call an overloaded function.")
    return placeholder


def assert_never(arg, /):
    raise AssertionError(f"Expected code to be unreachable, but got: {arg!r}")
