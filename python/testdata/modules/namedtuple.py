from collections import namedtuple


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


Point = namedtuple("Point", "x, y", defaults=[0])
p = Point(1, y=2)
x, y = p
print(p, p.x, p[1], Point(5), p._replace(x=9), p._asdict(), Point._fields, Point._make([3, 4]), p == (1, 2), Point._field_defaults, Point.__doc__)
print(namedtuple("Row", ["a", "def", "a"], rename=True)._fields, Point, p + p)
match p:
    case Point(a, b):
        print(a, b)
attempt(lambda: Point())
attempt(lambda: Point(1, 2, 3))
attempt(lambda: setattr(p, "x", 1))
attempt(lambda: p.z)
attempt(lambda: p._replace(z=1))
attempt(lambda: namedtuple("A", "a a"))
attempt(lambda: namedtuple("A", "1"))
attempt(lambda: Point._make([1]))
