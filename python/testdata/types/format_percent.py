def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


print("%d %s %r %5.2f %-5d| %05d %x %#o %e %g %c%c %% %+d %.3s %a" % (1, "a", "a", 3.14159, 2, -3, 255, 8, 1234.5, 1e-5, 65, "b", 1, "abcd", "é"))
print("%(a)s %(b)03d" % {"a": 1, "b": 2}, "%s" % [1], "%s" % ((1, 2),), "%*d" % (4, 1), "%.*f" % (1, 2.55), "%i" % 3.9, "%s" % {"a": 1}, "a" % {})
print(b"%d %s %b %r %c" % (1, b"a", b"\xff", "x", 200), "%d" % 2**70, "%.3d" % 5, "a" % ())
attempt(lambda: "%d" % "a")
attempt(lambda: "%x" % 1.5)
attempt(lambda: "%f" % "a")
attempt(lambda: "%s %s" % (1,))
attempt(lambda: "%s" % (1, 2))
attempt(lambda: "a" % 1)
attempt(lambda: "%(a)s" % (1,))
attempt(lambda: "%(a)s" % {})
attempt(lambda: "%y" % 1)
attempt(lambda: "%" % ())
attempt(lambda: "%*d" % ("a", 1))
attempt(lambda: "%c" % "ab")
attempt(lambda: b"%s" % "a")
