class A:
    count = 0

    def __init__(self, x):
        self.x = x
        A.count += 1

    def who(self):
        return ["A"]

    @classmethod
    def make(cls):
        return cls(7)

    @staticmethod
    def plain(n):
        return n + 1

    @property
    def double(self):
        return 2 * self.x

    @double.setter
    def double(self, value):
        self.x = value // 2


class B(A):
    def who(self):
        return ["B"] + super().who()


class C(A):
    def who(self):
        return ["C"] + super(C, self).who()


class D(B, C):
    def __init__(self, x):
        super().__init__(x + 1)
        self.__hidden = 1


d = D.make()
d.double = 30
print(d.who(), d.x, d.double, d.plain(1), A.count, d.count, [c.__name__ for c in D.__mro__], vars(d), A.__subclasses__())
for make in (lambda: type("E", (A, B), {}), lambda: type("E", (int, str), {}), lambda: type("E", (bool,), {}), lambda: object(1)):
    try:
        make()
    except TypeError as error:
        print(str(error).replace("\n", " "))


def read(objects):
    return [o.x for o in objects], [o.who() for o in objects]


objects = [A(1), B(2), C(3), D(4)]
print(read(objects))
B.who = lambda self: "changed"
objects[0].who = lambda: "own"
C.x = property(lambda self: "property")
print(read(objects))
del C.x, B.who, objects[0].who
objects[1].__dict__["x"] = "through dict"
print(read(objects))


class Positive:
    def __set_name__(self, owner, name):
        self.name = "_" + name

    def __get__(self, instance, owner):
        return self if instance is None else getattr(instance, self.name)

    def __set__(self, instance, value):
        if value < 0:
            raise ValueError(self.name)
        setattr(instance, self.name, value)


class Vector:
    __slots__ = ("_x", "y")
    x = Positive()

    def __init__(self, x, y):
        self.x, self.y = x, y

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y) if isinstance(other, Vector) else NotImplemented

    def __radd__(self, other):
        return self

    def __eq__(self, other):
        return (self.x, self.y) == (other.x, other.y)

    def __lt__(self, other):
        return self.x < other.x

    def __neg__(self):
        return Vector(-self.x, -self.y)

    def __len__(self):
        return self.x

    def __getitem__(self, i):
        return (self.x, self.y)[i]

    def __call__(self, k=1):
        return k * self.y

    def __repr__(self):
        return f"Vector({self.x}, {self.y})"


v = Vector(1, 2)
print(sum([v, v]), v != v, v > Vector(0, 0), bool(Vector(0, 1)), list(v), 2 in v, v(k=3), f"{v} {v!r:>14}")
for bad in (lambda: -v, lambda: v + 1, lambda: v <= v, lambda: hash(v), lambda: setattr(v, "z", 1), lambda: v.z, lambda: A.z):
    try:
        bad()
    except (TypeError, ValueError, AttributeError) as error:
        print(type(error).__name__, str(error).split(" and no")[0])


class Single(type):
    made = {}

    def __new__(mcs, name, bases, namespace, **options):
        namespace["options"] = options
        return super().__new__(mcs, name, bases, namespace)

    def __call__(cls, *args):
        if cls not in cls.made:
            cls.made[cls] = super().__call__(*args)
        return cls.made[cls]

    def __len__(cls):
        return 3


class Settings(metaclass=Single, colour="red"):
    def __getattr__(self, name):
        return name.upper()

    def __setattr__(self, name, value):
        super().__setattr__(name, value + 1)


Settings().n = 1
print(Settings() is Settings(), Settings.options, len(Settings), Settings().n, Settings().other, type(Settings))


class Plugin:
    names = []

    def __init_subclass__(cls, tag="", **rest):
        super().__init_subclass__(**rest)
        cls.names.append(cls.__name__ + tag)


class One(Plugin, tag="!"):
    class Inner:
        pass


class Borg:
    state = {}

    def __init__(self):
        self.__dict__ = self.state


Borg().a = 1
print(Plugin.names, One.Inner, Borg().a)


class Metres(float):
    def __new__(cls, value, name):
        self = super().__new__(cls, value)
        self.name = name
        return self


class Stack(list):
    def __init__(self, name):
        super().__init__()
        self.name = name

    def __getitem__(self, i):
        return "item", super().__getitem__(i)


s = Stack("s")
s.append(Metres(1.5, "m"))
print(s, s[0], s.pop() * 2, len(s), isinstance(s, list), d.who == d.who, d.who.__self__ is d, A.who.__qualname__)
