def outer():
    def inner(a, b=1, *, c=2):
        """Does nothing."""

    return inner


f = outer()
f.calls = 3
print(f.__name__, f.__qualname__, f.__doc__, f.__defaults__, f.__kwdefaults__, f.__module__, f.__dict__, (lambda: 0).__name__, f(1), __name__)
