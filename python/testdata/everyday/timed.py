import functools
import time


def timed(label=None, *, repeat=1):
    def decorate(function):
        @functools.wraps(function)
        def wrapper(*args, **kwargs):
            start = time.perf_counter()
            for _ in range(repeat):
                result = function(*args, **kwargs)
            wrapper.calls += repeat
            print(f"{label or function.__name__}{args} took time: {time.perf_counter() >= start}")
            return result
        wrapper.calls = 0
        return wrapper
    return decorate


@timed(repeat=2)
def total(n, power=2):
    """Adds powers."""
    return sum(i ** power for i in range(n))


print(total(10, power=30), total.calls, total.__name__, total.__doc__, total.__wrapped__(3))
