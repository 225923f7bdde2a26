"""Questions about the kind of an object."""
import functools
import types

import _library


def _kind(obj):
    while isinstance(obj, (types.MethodType, functools.partial)):
        obj = obj.__func__ if ismethod(obj) else obj.func
    return _library.kind(obj) if isfunction(obj) else None


def iscoroutinefunction(obj):
    return _kind(obj) == "coroutine"


def isgeneratorfunction(obj):
    return _kind(obj) == "generator"


def isasyncgenfunction(obj):
    return _kind(obj) == "async generator"


def isfunction(object):
    return isinstance(object, types.FunctionType)


def ismethod(object):
    return isinstance(object, types.MethodType)


def isclass(object):
    return isinstance(object, type)


def ismodule(object):
    return isinstance(object, types.ModuleType)


def isgenerator(object):
    return isinstance(object, types.GeneratorType)


def iscoroutine(object):
    return isinstance(object, types.CoroutineType)


def isasyncgen(object):
    return isinstance(object, types.AsyncGeneratorType)


def isawaitable(object):
    return _library.is_awaitable(object)
