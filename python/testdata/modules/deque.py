from collections import deque


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


d = deque("abc")
d.append("d")
d.appendleft("z")
d.extend("ef")
d.extendleft("12")
print(d, d.pop(), d.popleft(), len(d), d[0], d[-1], "a" in d, d.count("a"), d.index("b"), list(reversed(d)), d.maxlen)
d.rotate(2)
d.remove("a")
d.insert(1, "x")
d[0] = "y"
d.reverse()
d += "q"
print(d, d.copy() == d, d + deque([1]), deque([1]) * 2, deque([1]) < deque([2]), deque(range(9), maxlen=3), deque("a", 0), bool(deque()))
attempt(lambda: deque().pop())
attempt(lambda: deque().popleft())
attempt(lambda: d[50])
attempt(lambda: d[1:])
attempt(lambda: d.remove(1))
attempt(lambda: d.index(1))
attempt(lambda: deque(maxlen=-1))
attempt(lambda: [d.append(x) for x in d])
attempt(lambda: hash(d))
attempt(lambda: deque("a", 1).insert(0, 1))
