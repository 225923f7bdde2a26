def counter():
    count = 0

    def step(by=1):
        nonlocal count
        count += by
        return count

    return step


a, b = counter(), counter()
print(a(), a(5), b(), [f() for f in [lambda: n for n in range(3)]], [f() for f in [lambda n=n: n for n in range(3)]])


def outer(x):
    def middle():
        return lambda: x

    x += 1
    return middle()()


print(outer(1))
