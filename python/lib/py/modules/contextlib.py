"""Helpers for `with` and `async with`."""
import sys
from abc import ABC, abstractmethod
from functools import wraps


class AbstractContextManager(ABC):
    def __class_getitem__(cls, item):
        return cls

    def __enter__(self):
        return self

    @abstractmethod
    def __exit__(self, exc_type, exc_value, traceback):
        pass


class AbstractAsyncContextManager(ABC):
    def __class_getitem__(cls, item):
        return cls

    async def __aenter__(self):
        return self

    @abstractmethod
    async def __aexit__(self, exc_type, exc_value, traceback):
        pass


class ContextDecorator:
    def _fresh(self):
        return self

    def __call__(self, func):
        @wraps(func)
        def inner(*args, **kwargs):
            with self._fresh():
                return func(*args, **kwargs)
        return inner


class AsyncContextDecorator:
    def _fresh(self):
        return self

    def __call__(self, func):
        @wraps(func)
        async def inner(*args, **kwargs):
            async with self._fresh():
                return await func(*args, **kwargs)
        return inner


class _FromGenerator:
    def __init__(self, function, args, kwargs):
        self.gen = function(*args, **kwargs)
        self._recipe = function, args, kwargs

    def _fresh(self):
        return type(self)(*self._recipe)


def _passed_through(error, raised):
    """Says whether a generator merely let out what was thrown into it. A StopIteration comes out wrapped."""
    return raised is error or isinstance(error, (StopIteration, StopAsyncIteration)) and raised.__cause__ is error


class _GeneratorContextManager(_FromGenerator, ContextDecorator):
    def __enter__(self):
        for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield")

    def __exit__(self, kind, error, traceback):
        try:
            next(self.gen) if error is None else self.gen.throw(error)
        except StopIteration as stop:
            return error is not None and stop is not error
        except BaseException as raised:
            if not _passed_through(error, raised):
                raise
            error.__traceback__ = traceback
            return False
        self.gen.close()
        raise RuntimeError("generator didn't stop" if error is None else "generator didn't stop after throw()")


class _AsyncGeneratorContextManager(_FromGenerator, AsyncContextDecorator):
    async def __aenter__(self):
        async for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield")

    async def __aexit__(self, kind, error, traceback):
        try:
            await (self.gen.asend(None) if error is None else self.gen.athrow(error))
        except StopAsyncIteration as stop:
            return error is not None and stop is not error
        except BaseException as raised:
            if not _passed_through(error, raised):
                raise
            error.__traceback__ = traceback
            return False
        await self.gen.aclose()
        raise RuntimeError("generator didn't stop" if error is None else "generator didn't stop after athrow()")


def contextmanager(func):
    return wraps(func)(lambda *args, **kwargs: _GeneratorContextManager(func, args, kwargs))


def asynccontextmanager(func):
    return wraps(func)(lambda *args, **kwargs: _AsyncGeneratorContextManager(func, args, kwargs))


class closing(AbstractContextManager):
    def __init__(self, thing):
        self.thing = thing

    def __enter__(self):
        return self.thing

    def __exit__(self, *details):
        self.thing.close()


class aclosing(AbstractAsyncContextManager):
    def __init__(self, thing):
        self.thing = thing

    async def __aenter__(self):
        return self.thing

    async def __aexit__(self, *details):
        await self.thing.aclose()


class nullcontext(AbstractContextManager, AbstractAsyncContextManager):
    def __init__(self, enter_result=None):
        self.enter_result = enter_result

    def __enter__(self):
        return self.enter_result

    def __exit__(self, *details):
        pass

    async def __aenter__(self):
        return self.enter_result

    async def __aexit__(self, *details):
        pass


class suppress(AbstractContextManager):
    def __init__(self, *exceptions):
        self._kinds = exceptions

    def __enter__(self):
        pass

    def __exit__(self, kind, error, traceback):
        if isinstance(error, self._kinds):
            return True
        if not isinstance(error, BaseExceptionGroup):
            return False
        rest = error.split(self._kinds)[1]
        if rest is not None:
            raise rest
        return True


class _Redirect(AbstractContextManager):
    def __init__(self, new_target):
        self._target = new_target
        self._previous = []

    def __enter__(self):
        self._previous.append(getattr(sys, self._stream))
        setattr(sys, self._stream, self._target)
        return self._target

    def __exit__(self, *details):
        setattr(sys, self._stream, self._previous.pop())


class redirect_stdout(_Redirect):
    _stream = "stdout"


class redirect_stderr(_Redirect):
    _stream = "stderr"


class _Stack:
    def __init__(self):
        self._exits = []  # each is a function like __exit__, and whether to await what it returns

    def enter_context(self, cm):
        if not (hasattr(type(cm), "__enter__") and hasattr(type(cm), "__exit__")):
            raise TypeError(f"'{type(cm).__module__}.{type(cm).__qualname__}' object does not support the context manager protocol")
        value = cm.__enter__()
        self.push(cm)
        return value

    def push(self, exit):
        self._exits.append((getattr(exit, "__exit__", exit), False))
        return exit

    def callback(self, callback, /, *args, **kwargs):
        def call(*details):
            callback(*args, **kwargs)
        self.push(call)
        return callback

    def pop_all(self):
        heir = type(self)()
        heir._exits = self._exits
        self._exits = []
        return heir

    async def _unwind(self, original):
        error = original
        while self._exits:
            leave, is_async = self._exits.pop()
            try:
                verdict = leave(None, None, None) if error is None else leave(type(error), error, error.__traceback__)
                if await verdict if is_async else verdict:
                    error = None
            except BaseException as raised:
                if raised is not error and raised.__context__ in (None, original):
                    raised.__context__ = error
                error = raised
        return error


def _conclude(original, error):
    if error is None or error is original:
        return error is not original
    context = error.__context__
    try:
        raise error
    finally:
        error.__context__ = context


class ExitStack(_Stack, AbstractContextManager):
    def __exit__(self, kind, error, traceback):
        try:
            self._unwind(error).send(None)  # it has nothing to await
        except StopIteration as finished:
            left = finished.value
        return _conclude(error, left)

    def close(self):
        self.__exit__(None, None, None)


class AsyncExitStack(_Stack, AbstractAsyncContextManager):
    async def enter_async_context(self, cm):
        value = await cm.__aenter__()
        self.push_async_exit(cm)
        return value

    def push_async_exit(self, exit):
        self._exits.append((getattr(exit, "__aexit__", exit), True))
        return exit

    def push_async_callback(self, callback, /, *args, **kwargs):
        async def call(*details):
            await callback(*args, **kwargs)
        self.push_async_exit(call)
        return callback

    async def __aexit__(self, kind, error, traceback):
        return _conclude(error, await self._unwind(error))

    async def aclose(self):
        await self.__aexit__(None, None, None)
