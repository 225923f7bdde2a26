def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Point:
    x = 3


print("{} {}".format(1, "a"), "{1} {0} {1}".format("a", "b"), "{n:>{w}}".format(n=1, w=4), "{0.x} {1[0]} {2[k]}".format(Point, [7], {"k": 8}))
print("{!r} {!s:5}|".format("a", "b"), "{{{}}}".format(1), "{:{}.{}f}".format(3.14159, 7, 2), "{a}".format_map({"a": 1}))
attempt(lambda: "{} {}".format(1))
attempt(lambda: "{a}".format())
attempt(lambda: "{} {0}".format(1))
attempt(lambda: "{0} {}".format(1))
attempt(lambda: "{".format())
attempt(lambda: "}".format())
attempt(lambda: "{!x}".format(1))
attempt(lambda: "{0.y}".format(Point))
attempt(lambda: "{:{:{}}}".format(1, 2, 3))
attempt(lambda: "{}".format_map({}))
