import functools
from functools import partial, reduce


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def logged(function):
    @functools.wraps(function)
    def wrapper(*args, **options):
        return function(*args, **options)

    return wrapper


@logged
def power(base, exponent=2):
    """Raises."""
    return base**exponent


cube = partial(power, exponent=3)
print(cube(2), cube(2, exponent=4), partial(power, 2)(5), cube.keywords, cube.args, cube.func is power, partial(max, 1, key=abs), partial(cube, 3)())
print(power.__name__, power.__doc__, power.__wrapped__(3), reduce(max, [1, 3, 2]), reduce(lambda a, b: a + b, "abc", ">"))
print(sorted([1, 3, 2], key=functools.cmp_to_key(lambda a, b: b - a)))
describe = functools.singledispatch(lambda value: "thing")
describe.register(int)(lambda value: "number")
print(describe(True), describe("a"))
attempt(lambda: reduce(max, []))
attempt(lambda: partial(1))
attempt(lambda: partial())
