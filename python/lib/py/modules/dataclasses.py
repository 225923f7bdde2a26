"""Classes whose usual methods are written for them. The methods are compiled, so they cost what handwritten ones do."""
import abc

import _library


class _MISSING_TYPE:
    pass


class _Factory:
    def __repr__(self):
        return "<factory>"


MISSING = _MISSING_TYPE()
KW_ONLY = object()
_FACTORY = _Factory()


class FrozenInstanceError(AttributeError):
    pass


class InitVar:
    def __init__(self, type):
        self.type = type

    def __class_getitem__(cls, type):
        return cls(type)


class Field:
    def __init__(self, default, default_factory, init, repr, hash, compare, metadata, kw_only, doc):
        self.name = None
        self.default = default
        self.default_factory = default_factory
        self.init = init
        self.repr = repr
        self.hash = hash
        self.compare = compare
        self.metadata = metadata or {}
        self.kw_only = kw_only
        self.doc = doc
        self._role = "field"  # or ClassVar, or InitVar

    @property
    def type(self):
        import typing
        return typing._evaluate(*self._annotation)

    def _has_default(self):
        return self.default is not MISSING or self.default_factory is not MISSING


def field(*, default=MISSING, default_factory=MISSING, init=True, repr=True, hash=None, compare=True, metadata=None, kw_only=MISSING,
          doc=None):
    if default is not MISSING and default_factory is not MISSING:
        raise ValueError("cannot specify both default and default_factory")
    return Field(default, default_factory, init, repr, hash, compare, metadata, kw_only, doc)


def _role_of(annotation):
    """The compiler keeps an annotation as text."""
    name = str(annotation).strip("'\"").partition("[")[0].rpartition(".")[2]
    return name if name in ("ClassVar", "InitVar", "KW_ONLY") else "field"


def _collect(cls, kw_only):
    found = {}
    for base in reversed(cls.__mro__[1:]):
        found.update(base.__dict__.get("__dataclass_fields__", {}))
    annotations = cls.__annotations__
    for name, value in cls.__dict__.items():
        if isinstance(value, Field) and name not in annotations:
            raise TypeError(f"{name!r} is a field but has no type annotation")
    for name, annotation in annotations.items():
        role = _role_of(annotation)
        if role == "KW_ONLY":
            kw_only = True
            continue
        entry = getattr(cls, name, MISSING)
        if not isinstance(entry, Field):
            entry = field(default=entry)
        elif entry.default is MISSING:
            delattr(cls, name)
        else:
            setattr(cls, name, entry.default)
        entry.name = name
        entry._annotation = annotation, cls
        entry._role = role
        if entry.kw_only is MISSING:
            entry.kw_only = kw_only
        if role == "field" and type(entry.default).__hash__ is None:
            raise ValueError(f"mutable default {type(entry.default)} for field {name} is not allowed: use default_factory")
        found[name] = entry
    return found


def _compile(cls, name, parameters, body, scope=None):
    scope = {"__name__": cls.__module__, **(scope or {})}
    _library.execute(f"def {name}({', '.join(parameters)}):\n" + "".join(f" {line}\n" for line in body), scope)
    scope[name].__qualname__ = f"{cls.__qualname__}.{name}"
    return scope[name]


def _make_init(cls, entries, frozen):
    this = "__dataclass_self__" if any(entry.name == "self" for entry in entries) else "self"
    scope = {"_FACTORY": _FACTORY, "_set": object.__setattr__}
    positional, keyword, body = [], [], []
    last_with_default = None
    for entry in entries:
        name = entry.name
        default = value = f"_default_{name}"
        scope[default] = entry.default
        if entry.default_factory is not MISSING:
            scope[default] = _FACTORY
            scope[f"_factory_{name}"] = entry.default_factory
            value = f"_factory_{name}()" + f" if {name} is _FACTORY else {name}" * bool(entry.init)
        elif entry.init:
            value = name
        if entry._role == "field" and (entry.init or entry._has_default()):
            body.append(f"_set({this}, {name!r}, {value})" if frozen else f"{this}.{name} = {value}")
        if not entry.init:
            continue
        (keyword if entry.kw_only else positional).append(f"{name}={default}" if entry._has_default() else name)
        if entry.kw_only:
            continue
        if entry._has_default():
            last_with_default = name
        elif last_with_default:
            raise TypeError(f"non-default argument {name!r} follows default argument {last_with_default!r}")
    if hasattr(cls, "__post_init__"):
        body.append(f"{this}.__post_init__({', '.join(entry.name for entry in entries if entry._role == 'InitVar')})")
    return _compile(cls, "__init__", [this] + positional + ["*"] * bool(keyword) + keyword, body or ["pass"], scope)


def _make_repr(names):
    import _thread
    under_way = set()

    def __repr__(self):
        key = id(self), _thread.get_ident()
        if key in under_way:
            return "..."
        under_way.add(key)
        try:
            return f"{type(self).__qualname__}({', '.join([f'{name}={getattr(self, name)!r}' for name in names])})"
        finally:
            under_way.remove(key)

    return __repr__


def _tuple_text(owner, names):
    return "(" + "".join(f"{owner}.{name}," for name in names) + ")"


def _make_comparison(cls, name, operator, names):
    return _compile(cls, name, ["self", "other"], [
        "if type(other) is not type(self): return NotImplemented",
        f"return {_tuple_text('self', names)} {operator} {_tuple_text('other', names)}",
    ])


def _freeze(cls, names):
    def __setattr__(self, name, value):
        if type(self) is cls or name in names:
            raise FrozenInstanceError(f"cannot assign to field {name!r}")
        super(cls, self).__setattr__(name, value)

    def __delattr__(self, name):
        if type(self) is cls or name in names:
            raise FrozenInstanceError(f"cannot delete field {name!r}")
        super(cls, self).__delattr__(name)

    cls.__setattr__ = __setattr__
    cls.__delattr__ = __delattr__


def _with_slots(cls, names):
    namespace = {key: value for key, value in cls.__dict__.items() if key not in names and key not in ("__dict__", "__weakref__")}
    return type(cls)(cls.__name__, cls.__bases__, {**namespace, "__slots__": tuple(names), "__qualname__": cls.__qualname__})


def _check_bases(cls, frozen):
    kinds = {base._dataclass_is_frozen for base in cls.__mro__[1:] if is_dataclass(base)}
    if True in kinds and not frozen:
        raise TypeError("cannot inherit non-frozen dataclass from a frozen one")
    if False in kinds and frozen:
        raise TypeError("cannot inherit frozen dataclass from a non-frozen one")


def dataclass(cls=None, /, *, init=True, repr=True, eq=True, order=False, unsafe_hash=False, frozen=False, match_args=True,
              kw_only=False, slots=False, weakref_slot=False):
    def decorate(cls):
        if order and not eq:
            raise ValueError("eq must be true if order is true")
        _check_bases(cls, frozen)
        own = dict(cls.__dict__)
        cls.__dataclass_fields__ = _collect(cls, kw_only)
        cls._dataclass_is_frozen = bool(frozen)
        entries = [entry for entry in cls.__dataclass_fields__.values() if entry._role != "ClassVar"]
        stored = fields(cls)
        compared = [entry.name for entry in stored if entry.compare]
        made = {"__replace__": replace}
        if init:
            made["__init__"] = _make_init(cls, entries, frozen)
        if repr:
            made["__repr__"] = _make_repr([entry.name for entry in stored if entry.repr])
        if eq:
            made["__eq__"] = _make_comparison(cls, "__eq__", "==", compared)
        if order:
            for name, operator in ("__lt__", "<"), ("__le__", "<="), ("__gt__", ">"), ("__ge__", ">="):
                if name in own:
                    raise TypeError(f"Cannot overwrite attribute {name} in class {cls.__name__}. Consider using functools.total_ordering")
                made[name] = _make_comparison(cls, name, operator, compared)
        if match_args:
            made["__match_args__"] = tuple(entry.name for entry in entries if entry.init and not entry.kw_only)
        for name, value in made.items():
            if name not in own:
                setattr(cls, name, value)
        if own.get("__hash__") is None and (unsafe_hash or eq):
            hashed = [entry.name for entry in stored if (entry.compare if entry.hash is None else entry.hash)]
            body = [f"return hash({_tuple_text('self', hashed)})"]
            cls.__hash__ = _compile(cls, "__hash__", ["self"], body) if unsafe_hash or frozen else None
        names = [entry.name for entry in stored]
        if slots:
            cls = _with_slots(cls, names)
        if frozen:
            _freeze(cls, names)
        return abc.update_abstractmethods(cls)

    return decorate if cls is None else decorate(cls)


def is_dataclass(obj):
    return hasattr(obj if isinstance(obj, type) else type(obj), "__dataclass_fields__")


def _is_instance(obj):
    return hasattr(type(obj), "__dataclass_fields__")


def fields(class_or_instance):
    if not is_dataclass(class_or_instance):
        raise TypeError("must be called with a dataclass type or instance")
    return tuple(entry for entry in class_or_instance.__dataclass_fields__.values() if entry._role == "field")


def _convert(value, build):
    """Copies a value deeply, turning each dataclass in it into build(its pairs of name and value)."""
    import copy
    kind = type(value)
    if _is_instance(value):
        return build([(entry.name, _convert(getattr(value, entry.name), build)) for entry in fields(value)])
    if isinstance(value, (list, tuple)):
        items = [_convert(item, build) for item in value]
        return kind(*items) if hasattr(kind, "_fields") else kind(items)
    if isinstance(value, dict):
        pairs = [(_convert(key, build), _convert(item, build)) for key, item in value.items()]
        return kind(value.default_factory, pairs) if hasattr(kind, "default_factory") else kind(pairs)
    return copy.deepcopy(value)


def asdict(obj, *, dict_factory=dict):
    if not _is_instance(obj):
        raise TypeError("asdict() should be called on dataclass instances")
    return _convert(obj, dict_factory)


def astuple(obj, *, tuple_factory=tuple):
    if not _is_instance(obj):
        raise TypeError("astuple() should be called on dataclass instances")
    return _convert(obj, lambda pairs: tuple_factory([value for _, value in pairs]))


def replace(obj, /, **changes):
    if not _is_instance(obj):
        raise TypeError("replace() should be called on dataclass instances")
    for entry in fields(obj):
        if entry.init:
            changes.setdefault(entry.name, getattr(obj, entry.name))
        elif entry.name in changes:
            raise TypeError(f"field {entry.name} is declared with init=False, it cannot be specified with replace()")
    return type(obj)(**changes)
