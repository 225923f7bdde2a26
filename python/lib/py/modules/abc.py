"""Abstract base classes."""
from _library import lookup as _lookup


def abstractmethod(funcobj):
    funcobj.__isabstractmethod__ = True
    return funcobj


def _is_abstract(value):
    if isinstance(value, property):
        return any(map(_is_abstract, (value.fget, value.fset, value.fdel)))
    if isinstance(value, (classmethod, staticmethod)):
        return _is_abstract(value.__func__)
    return type(value) is type(_is_abstract) and getattr(value, "__isabstractmethod__", False)


def update_abstractmethods(cls):
    if isinstance(cls, ABCMeta):
        names = set(cls.__dict__)
        for base in cls.__bases__:
            names.update(_lookup(base, "__abstractmethods__") or ())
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
        verdict = cls.__subclasshook__(subclass)
        if verdict is not NotImplemented:
            return verdict
        return cls in subclass.__mro__ or issubclass(subclass, (*cls._abc_impl, *cls.__subclasses__()))


class ABC(metaclass=ABCMeta):
    __slots__ = ()
