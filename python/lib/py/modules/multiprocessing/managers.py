"""A process that keeps objects for the others, which use them through proxies.

Each thread that uses a proxy has a connection, and the manager has a thread for each connection.
"""

import _multiprocessing
import _thread
import os
import queue
import threading

from . import process
from .context import default
from .pool import _Line

_connections = threading.local()


def _ask(address, *request):
    """Has the manager do something, and returns or raises its outcome."""
    known = _connections.__dict__.setdefault(os.getpid(), {})  # A fork must not use its parent's.
    if address.pipe not in known:
        known[address.pipe] = _Line("Manager.serve()"), _Line("Manager.call()")
        address.put(known[address.pipe])
    requests, replies = known[address.pipe]
    try:
        message = _multiprocessing.dump(request)
        if not address.pipe.hold(0):
            raise EOFError
        requests.pipe.send(message)
        succeeded, outcome = replies.get()
    except EOFError:
        raise BrokenPipeError(32, "Broken pipe") from None
    if not succeeded:
        raise outcome
    return outcome


def _serve(address, ready, registry, initializer, initargs):
    address.pipe.hold(1)
    if initializer is not None:
        initializer(*initargs)
    ready.put(None)
    kept = []
    while (connection := address.get()) is not None:
        connection[1].pipe.hold(1)
        threading.Thread(target=_answer, args=(*connection, registry, kept), name="ManagerConnection", daemon=True).start()


def _answer(requests, replies, registry, kept):
    while True:
        number, name, args, kwargs = requests.get()
        try:
            replies.put((True, _do(registry, kept, number, name, args, kwargs)))
        except Exception as error:
            replies.put((False, error))


def _do(registry, kept, number, name, args, kwargs):
    if number is None:
        made = [registry[name](*args, **kwargs)]
        kept.append(made)
        return next(i for i in range(len(kept) - 1, -1, -1) if kept[i] is made)
    (thing,) = kept[number]
    outcome = thing if name is None else getattr(thing, name)(*args, **kwargs)
    return list(outcome) if name in ("keys", "values", "items") and isinstance(thing, dict) else outcome


class BaseProxy:
    def __init__(self, address, number, typeid):
        self.__dict__.update(_address=address, _number=number, _typeid=typeid)

    def __reduce__(self):
        return type(self), (self._address, self._number, self._typeid)

    def __repr__(self):
        return f"<{type(self).__name__} object, typeid {self._typeid!r} at {id(self):#x}>"

    def __str__(self):
        return self._callmethod("__repr__")

    def _callmethod(self, methodname, args=(), kwds={}):
        return _ask(self._address, self._number, methodname, args, kwds)

    def _getvalue(self):
        return self._callmethod(None)

    def __deepcopy__(self, memo):
        return self._getvalue()


def _forward(name):
    def method(self, /, *args, **kwargs):
        return self._callmethod(name, args, kwargs)

    method.__name__ = method.__qualname__ = name
    return method


def _proxy_class(name, methods):
    return type(name, (BaseProxy,), {"__module__": __name__, **{method: _forward(method) for method in methods.split()}})


_CONTAINER = "__contains__ __delitem__ __getitem__ __len__ __setitem__ clear copy pop "
ListProxy = _proxy_class("ListProxy", _CONTAINER + "__add__ __mul__ append count extend index insert remove reverse sort")
ListProxy.__iadd__ = lambda self, items: self.extend(items) or self
DictProxy = _proxy_class("DictProxy", _CONTAINER + "get items keys popitem setdefault update values")
DictProxy.__iter__ = lambda self: iter(self.keys())
AcquirerProxy = _proxy_class("AcquirerProxy", "__enter__ acquire release locked wait notify notify_all")
AcquirerProxy.__exit__ = lambda self, *exception: self.release()
EventProxy = _proxy_class("EventProxy", "clear is_set set wait")
BarrierProxy = _proxy_class("BarrierProxy", "abort reset wait")
ValueProxy = _proxy_class("ValueProxy", "get set")
ValueProxy.value = property(ValueProxy.get, ValueProxy.set)


class AutoProxy(BaseProxy):
    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(f"'AutoProxy[{self._typeid}]' object has no attribute '{name}'")
        return _forward(name).__get__(self)


class NamespaceProxy(BaseProxy):
    def __getattr__(self, name):
        return self._callmethod("__getattribute__", (name,))

    __setattr__, __delattr__ = _forward("__setattr__"), _forward("__delattr__")


class Namespace:
    def __init__(self, /, **names):
        self.__dict__.update(names)

    def __repr__(self):
        return "Namespace(" + ", ".join(sorted(f"{name}={value!r}" for name, value in self.__dict__.items())) + ")"


class Value:
    def __init__(self, typecode, value, lock=True):
        self._typecode, self._value = typecode, value

    def __repr__(self):
        return f"Value({self._typecode!r}, {self._value!r})"

    def get(self):
        return self._value

    def set(self, value):
        self._value = value


class BaseManager:
    _registry = {}

    def __init__(self, address=None, authkey=None, serializer="pickle", ctx=None):
        if address is not None:
            import _library

            _library.refuse("a manager with an address")
        self._context, self._process = ctx or default.get_context(), None

    @classmethod
    def register(cls, typeid, callable=None, proxytype=None, exposed=None):
        cls._registry = {**cls._registry, typeid: callable}

        def create(self, /, *args, **kwargs):
            assert self._process is not None, "server not yet started"
            return (proxytype or AutoProxy)(self._address, _ask(self._address, None, typeid, args, kwargs), typeid)

        create.__name__ = create.__qualname__ = typeid
        setattr(cls, typeid, create)

    def start(self, initializer=None, initargs=()):
        self._address, ready = _Line("Manager.accept()"), _Line("Manager.start()")
        server = self._context.Process(target=_serve, args=(self._address, ready, self._registry, initializer, initargs))
        server.name, server._obituaries = type(self).__name__ + "-" + server.name.partition("-")[2], ready.pipe
        server.start()
        if ready.get() is not None:
            raise EOFError
        self._process = server
        process._closers[self.shutdown] = None

    def shutdown(self):
        process._closers.pop(self.shutdown, None)
        self._address.put(None)
        self._process.join()

    def join(self, timeout=None):
        self._process.join(timeout)

    def __enter__(self):
        if self._process is None:
            self.start()
        return self

    def __exit__(self, *exception):
        self.shutdown()


class SyncManager(BaseManager):
    pass


def _array(typecode, sequence, lock=True):
    import _library

    _library.refuse("Manager.Array")


for _typeid, _maker, _proxy in (
    ("list", list, ListProxy), ("dict", dict, DictProxy), ("Value", Value, ValueProxy), ("Namespace", Namespace, NamespaceProxy),
    ("Array", _array, None), ("Queue", queue.Queue, None), ("JoinableQueue", queue.Queue, None), ("Event", threading.Event, EventProxy),
    ("Lock", _thread.InnerLock, AcquirerProxy), ("RLock", _thread.InnerRLock, AcquirerProxy), ("Barrier", threading.Barrier, BarrierProxy),
    ("Semaphore", threading.Semaphore, AcquirerProxy), ("BoundedSemaphore", threading.BoundedSemaphore, AcquirerProxy),
    ("Condition", threading.Condition, AcquirerProxy),
):
    SyncManager.register(_typeid, _maker, _proxy)
