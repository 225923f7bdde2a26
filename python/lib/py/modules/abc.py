"""Abstract base classes."""


def abstractmethod(funcobj):
    funcobj.__isabstractmethod__ = True
    return funcobj


def _is_abstract(value):
    if isinstance(value, property):
        return any(map(_is_abstract, (value.fget, value.fset, value.fdel)))
    if isinstance(value, (classmethod, staticmethod)):
        return _is_abstract(value.__func__)
    return type(value) is type(_is_abstract) and value.__dict__.get("__isabstractmethod__", False)


def _lookup(cls, name):
    """Finds an attribute of a class without binding it."""
    for base in cls.__mro__:
        if name in base.__dict__:
            return base.__dict__[name]
    return None


def update_abstractmethods(cls):
    if isinstance(cls, ABCMeta):
        names = set(cls.__dict__)
        for base in cls.__bases__:
            names.update(base.__dict__.get("__abstractmethods__", ()))
        cls.__abstractmethods__ = frozenset(name for name in names if _is_abstract(_lookup(cls, name)))
    return cls


class ABCMeta(type):
    def __new__(mcls, name, bases, namespace, /, **kwargs):
        cls = super().__new__(mcls, name, bases, namespace, **kwargs)
        cls._abc_impl = []  # the registered classes
        return update_abstractmethods(cls)

    def register(cls, subclass):
        if not isinstance(subclass, type):
            raise TypeError("Can only register classes")
        cls._abc_impl.append(subclass)
        return subclass

    def __instancecheck__(cls, instance):
        return type(instance) is cls or issubclass(type(instance), cls)

    def __subclasscheck__(cls, subclass):
        if not isinstance(subclass, type):
            raise TypeError("issubclass() arg 1 must be a class")
        if _lookup(cls, "__subclasshook__") is not None:
            verdict = cls.__subclasshook__(subclass)
            if verdict is not NotImplemented:
                return verdict
        return cls in subclass.__mro__ or issubclass(subclass, (*cls._abc_impl, *cls.__subclasses__()))


class ABC(metaclass=ABCMeta):
    __slots__ = ()
