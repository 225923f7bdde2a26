def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


a = bytearray(b"abc")
a.append(100)
a.extend(b"ef")
a.extend([1])
a += b"g"
a[0] = 65
a[1:3] = b"-"
del a[-1]
a.insert(0, 62)
print(a, a.pop(), len(a), a[1:3], a == b">A-def", a.upper(), a.decode(), bytes(a), a + b"x", b"x" + a, a * 2, a.split(b"-"), list(a))
a.reverse()
a.remove(65)
print(a, a.copy(), bytearray(2), bytearray("é", "utf-8"), bytearray(), a.hex())
attempt(lambda: a.append(256))
attempt(lambda: a.append("a"))
attempt(lambda: hash(a))
attempt(lambda: a[50])
attempt(lambda: bytearray().pop())
attempt(lambda: a.remove(0))
