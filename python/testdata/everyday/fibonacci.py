from functools import lru_cache
from itertools import islice


def slow(n):
    return n if n < 2 else slow(n - 1) + slow(n - 2)


@lru_cache(maxsize=None)
def cached(n):
    return n if n < 2 else cached(n - 1) + cached(n - 2)


def series():
    a, b = 0, 1
    while True:
        yield a
        a, b = b, a + b


print(slow(12), cached(100), cached.cache_info(), list(islice(series(), 90, 95)), len(str(next(islice(series(), 500, None)))))
