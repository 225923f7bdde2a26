def f(a, b=2, /, c=3, *rest, d, e=5, **more):
    return a, b, c, rest, d, e, more


print(f(1, d=4), f(1, 2, 3, 4, 5, d=6, a=7), f(*[1, 2], **{"d": 0}, c=9))


def g(a, b, c=1, *, k=0):
    pass


for call in (
    lambda: g(),
    lambda: g(1),
    lambda: g(1, 2, 3, 4),
    lambda: g(1, 2, 3, 4, k=1),
    lambda: g(1, 2, a=1),
    lambda: g(1, 2, zzz=1),
    lambda: f(1),
    lambda: (lambda a, /: 0)(a=1),
    lambda: (lambda: 0)(1),
    lambda: (lambda a, b, c: 0)(),
    lambda: g(*1),
    lambda: g(**1),
    lambda: g(a=1, **{"a": 2}),
    lambda: 3(),
):
    try:
        call()
    except TypeError as error:
        print(error)


def counter():
    n = 0

    def step(by=1):
        nonlocal n
        n += by
        return n

    return step


first, second = counter(), counter()
print(first(), first(5), second(), first.__name__, first.__qualname__, first.__defaults__)
print([h() for h in [lambda: i for i in range(3)]], [h() for h in [lambda i=i: i for i in range(3)]])


def twice(function):
    def wrapper(*args, **kwargs):
        wrapper.calls += 1
        return function(function(*args, **kwargs))

    wrapper.calls = 0
    return wrapper


@twice
@twice
def double(x):
    "Doubles."
    return 2 * x


print(double(1), double.calls, double.__dict__, double.__doc__, counter.__module__)


def late():
    try:
        print(x)
    except UnboundLocalError as error:
        print(error)
    x = 1
    del x

    def inner():
        return y

    try:
        inner()
    except NameError as error:
        print(error)
    y = 1


late()


def order(a, b):
    a, b = b, a
    c = a + (a := 10) + a
    d = e = b
    b, (a, d), *rest = a, (b, c), d, e
    x = [0, 1, 2]
    i = 0
    i, x[i] = 1, 5
    x[i] += (i := 2)
    return a, b, c, d, e, rest, x, 1 < a < 5 < c, a and b or c, not a, (a if b else c)


print(order(1, 2), order(3, 0))


def deep(n):
    return 0 if n == 0 else 1 + deep(n - 1)


print(deep(900))
try:
    deep(5000)
except RecursionError as error:
    print(error)
for bad in (1, (1,), [1, 2, 3], iter("abc")):
    try:
        p, q = bad
    except (TypeError, ValueError) as error:
        print(type(error).__name__, str(error).split(" (")[0])
big = 2**62
print(big + big, -big - big - big, big * 4, big << 2, -7 // 2, -7 % 2, 7 % -2, 7 / 2, 1 + 0.5, (-big - big) // -1, 2**53 + 1 > 2.0**53)
