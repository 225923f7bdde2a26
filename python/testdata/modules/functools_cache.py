from functools import cache, cached_property, lru_cache


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


@cache
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


@lru_cache(maxsize=2)
def loud(n, scale=1):
    print("computing", n)
    return n * scale


class Circle:
    @cached_property
    def area(self):
        print("measuring")
        return 3

    @lru_cache
    def scaled(self, n):
        return self.area * n


print(fib(90), fib.cache_info(), fib.__name__, [loud(n) for n in (1, 2, 1, 3, 2, 1)], loud(1, scale=2), loud.cache_info())
loud.cache_clear()
circle = Circle()
print(loud.cache_info(), circle.area, circle.scaled(2), circle.scaled(2), vars(circle), Circle.scaled.cache_info(), loud.cache_parameters())
attempt(lambda: loud([]))
