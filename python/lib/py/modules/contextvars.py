"""Variables that have a value of their own in each thread and each asyncio task."""
import threading

_NOTHING = object()


class Context:
    def __init__(self):
        # The dictionary is replaced, never changed, so copies share it.
        self._values = {}
        self._entered = False

    def run(self, function, /, *args, **kwargs):
        if self._entered:
            raise RuntimeError(f"cannot enter context: {self!r} is already entered")
        outer = _thread.context
        _thread.context = self
        self._entered = True
        try:
            return function(*args, **kwargs)
        finally:
            self._entered = False
            _thread.context = outer

    def copy(self):
        twin = Context()
        twin._values = self._values
        return twin

    def __getitem__(self, var):
        return self._values[var]

    def __contains__(self, var):
        return var in self._values

    def __iter__(self):
        return iter(self._values)

    def __len__(self):
        return len(self._values)

    def get(self, var, default=None):
        return self._values.get(var, default)

    def keys(self):
        return self._values.keys()

    def values(self):
        return self._values.values()

    def items(self):
        return self._values.items()


class _PerThread(threading.local):
    def __init__(self):
        self.context = Context()


_thread = _PerThread()


def copy_context():
    return _thread.context.copy()


class _Missing:
    def __repr__(self):
        return "<Token.MISSING>"


class Token:
    MISSING = _Missing()

    def __init__(self, var, old_value, context):
        self.var = var
        self.old_value = old_value
        self._context = context
        self._used = False

    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        self.var.reset(self)

    def __repr__(self):
        return f"<Token{' used' * self._used} var={self.var!r} at {id(self):#x}>"


class ContextVar:
    def __init__(self, name, /, *, default=_NOTHING):
        if not isinstance(name, str):
            raise TypeError("context variable name must be a str")
        self.name = name
        self._default = default

    def __class_getitem__(cls, item):
        return cls

    def __repr__(self):
        default = "" if self._default is _NOTHING else f" default={self._default!r}"
        return f"<ContextVar name={self.name!r}{default} at {id(self):#x}>"

    def get(self, default=_NOTHING, /):
        value = _thread.context._values.get(self, self._default if default is _NOTHING else default)
        if value is _NOTHING:
            raise LookupError(self)
        return value

    def set(self, value, /):
        context = _thread.context
        token = Token(self, context._values.get(self, Token.MISSING), context)
        context._values = {**context._values, self: value}
        return token

    def reset(self, token, /):
        context = _thread.context
        if token._used:
            raise RuntimeError(f"{token!r} has already been used once")
        if token.var is not self:
            raise ValueError(f"{token!r} was created by a different ContextVar")
        if token._context is not context:
            raise ValueError(f"{token!r} was created in a different Context")
        token._used = True
        context._values = {**context._values, self: token.old_value}
        if token.old_value is Token.MISSING:
            del context._values[self]
