class Point:
    __match_args__ = ("x", "y")

    def __init__(self, x, y):
        self.x, self.y = x, y


def describe(value):
    match value:
        case None | True:
            return "singleton"
        case 0 | "zero":
            return "nothing"
        case int(n) if n < 0:
            return "negative"
        case [first, *rest]:
            return first, rest
        case {"kind": str() as kind, **rest}:
            return kind, rest
        case Point(0, y=y):
            return "axis", y
        case _:
            return "other"


print([describe(v) for v in (None, 1, 0.0, -1, (1, 2), [], "ab", {"kind": "k", "n": 1}, {"kind": 1}, Point(0, 2), Point(1, 2), range(2))])
