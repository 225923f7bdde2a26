def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Vector:
    def __init__(self, x):
        self.x = x

    def __repr__(self):
        return f"Vector({self.x})"

    def __add__(self, other):
        return Vector(self.x + other.x) if isinstance(other, Vector) else NotImplemented

    def __radd__(self, other):
        return Vector(self.x + other)

    def __imul__(self, n):
        self.x *= n
        return self

    def __eq__(self, other):
        return isinstance(other, Vector) and self.x == other.x

    def __lt__(self, other):
        return self.x < other.x

    __neg__ = __abs__ = lambda self: Vector(-self.x)
    __matmul__ = __divmod__ = __rpow__ = __rmul__ = lambda self, other: "called"
    __bool__ = lambda self: self.x != 0
    __int__ = __index__ = __round__ = lambda self: self.x
    __format__ = lambda self, spec: spec


v = Vector(2)
v *= 2
print(v + v, 1 + v, sum([v, v]), -v, abs(v), v @ v, divmod(v, 1), 2**v, [1] * v, v != Vector(4), v > Vector(1), bool(Vector(0)), [v], f"{v:abc}")
print(int(v), float(v), round(v), "abcde"[v], hex(v), max(v, Vector(9)), Vector(4) in [v])
attempt(lambda: v + 1)
attempt(lambda: v <= v)
attempt(lambda: hash(v))
