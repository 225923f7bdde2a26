class Point:
    __match_args__ = ("x", "y")

    def __init__(self, x, y):
        self.x, self.y = x, y


def describe(subject):
    match subject:
        case None | True:
            return "constant"
        case 0 | "zero" as word:
            return word
        case int(n) if n < 0:
            return "negative", n
        case [first, *middle, last]:
            return first, middle, last
        case {"kind": kind, **rest}:
            return kind, rest
        case Point(0, y=y):
            return "axis", y
        case Point(x, [a, b]):
            return x, a, b
        case str():
            return "text"
        case _:
            return "other"


for subject in (None, True, 0, "zero", -2, 1, (1, 2, 3, 4), [1], "ab", {"kind": 1, "z": 2}, {}, Point(0, 5), Point(1, (2, 3)), Point(1, 1)):
    print(describe(subject))
try:
    match Point(1, 2):
        case Point(1, 2, 3):
            pass
except TypeError as error:
    print(error)
