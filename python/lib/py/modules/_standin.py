"""Values that stand in for what the model cannot run. The steps of each call are the host's."""
import _calls
import _time
from _library import refuse


def call(name, args=(), options=None):
    """Runs the steps of a call. Its callbacks go to the first Python function among the arguments."""
    for argument in (*args, *(options or {}).values()):
        if isinstance(argument, Callback) or type(argument).__name__ in ("function", "method"):
            return _calls.run(name, lambda: call_back(argument, name))
    _calls.run(name)


async def call_awaited(name):
    """The same for a coroutine, whose waits leave the event loop free."""
    import asyncio

    await asyncio.sleep(_calls.run(name, awaited=True))


class Callback:
    """A function that says how many arguments it takes."""

    count = 0


def call_back(function, name):
    if isinstance(function, Callback):
        count = function.count
    else:
        count = function.__code__.co_argcount - len(function.__defaults__ or ()) - hasattr(function, "__self__")
    function(*[Unknown(name + ".argument") for _ in range(count)])


class Unknown:
    """It can be stored, passed and printed. Nothing may depend on its value."""

    def __init__(self, name, is_result=False):
        self.__dict__.update(_name=name, _is_result=is_result)

    def __getattr__(self, name):
        if name.startswith("__") and name != "__version__":
            raise AttributeError(name)
        return Unknown(self._name + "." + name)

    def __call__(self, *args, **options):
        call(self._name + ".__call__" * self._is_result, args, options)
        return Unknown(self._name, True)

    def __repr__(self):
        return "<" + self._name + "()" * self._is_result + ", assumed>"

    def __format__(self, _):
        return repr(self)

    def _another(self, *_):
        return Unknown(self._name, self._is_result)

    def _nothing(self, *_):
        pass

    def _needs_value(self, *_):
        _calls.refuse_unknown(self._name)

    def __await__(self):
        refuse("await " + self._name + "(...)")

    __getitem__ = __enter__ = __round__ = __abs__ = __neg__ = __pos__ = __invert__ = _another
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _another
    __setitem__ = __delitem__ = __exit__ = _nothing
    __bool__ = __len__ = __iter__ = __contains__ = __index__ = __int__ = __float__ = __mro_entries__ = _needs_value
    __hash__ = object.__hash__


OPERATORS = "add sub mul matmul truediv floordiv mod pow and or xor lshift rshift".split()
for operator in OPERATORS:
    setattr(Unknown, "__" + operator + "__", Unknown._another)
    setattr(Unknown, "__r" + operator + "__", Unknown._another)


class Sized(Unknown):
    """An unknown text, whose length is assumed."""

    def __len__(self):
        return PAGE_BYTES

    def __bool__(self):
        return True

    def decode(self, *_, **__):
        return self

    encode = decode


class Parsed(Unknown):
    """Unknown dicts, lists and strings, whose methods have no steps of their own."""

    def __getattr__(self, name):
        return Parsed(super().__getattr__(name)._name)

    def __call__(self, *_, **__):
        return Parsed(self._name, True)

    def __getitem__(self, _):
        return self


PAGE_BYTES = 10_000


class Response:
    """The answer to an HTTP request, which is assumed to succeed."""

    status = status_code = code = 200
    ok = is_success = True
    reason = "OK"

    def __init__(self, name, url, seconds=None):
        self.url, self._name, self._seconds = getattr(url, "full_url", url), name, seconds

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        if name == "elapsed" and self._seconds is not None:
            import datetime
            return datetime.timedelta(seconds=self._seconds)
        if name in ("text", "content"):
            return Sized(self._name + "." + name)
        if name in ("headers", "cookies", "getheader", "getheaders", "info"):
            return Parsed(self._name + "." + name)
        return Unknown(self._name + "." + name)

    def __repr__(self):
        return "<Response [200]>"

    def json(self, **_):
        return Parsed(self._name + ".json", True)

    def read(self):
        return self.content

    def getcode(self):
        return self.status

    def raise_for_status(self):
        pass

    def close(self):
        pass

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass


METHODS = "get post put patch delete head options".split()


def requester(name):
    """Makes a function such as requests.get."""

    def request(url, *_, **__):
        start = _time.monotonic()
        call(name)
        return Response(name, url, _time.monotonic() - start)

    return request


class Client:
    """A session, whose methods are those of its module."""

    def __init__(self, *_, **__):
        self.headers = {}

    def mount(self, *_):
        pass

    def close(self):
        pass

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        pass


def add_methods(owner, module, make):
    for method in METHODS:
        function = make(module + "." + method)
        if isinstance(owner, dict):
            owner[method] = function
        else:
            setattr(owner, method, staticmethod(function))


def others(module):
    """Makes the __getattr__ of a module, all of whose other names are unknown."""
    return Unknown(module).__getattr__
