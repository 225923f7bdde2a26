def echo():
    try:
        got = yield 1
        while got:
            try:
                got = yield got * 2
            except ValueError as error:
                got = yield repr(error)
        return "done"
    finally:
        print("closing")


def outer():
    print((yield from echo()))
    yield from [8, 9]


g = outer()
print(next(g), g.send(2), g.throw(ValueError("v")), g.send(0), list(g), next(g, "end"))
g = outer()
next(g)
g.close()
g = echo()
next(g)
try:
    g.send(0)
except StopIteration as stop:
    print(stop.value)


def stops():
    yield next(iter([]))


def itself():
    yield next(me)


def stubborn():
    try:
        yield
    except GeneratorExit:
        yield


me, s = itself(), stubborn()
next(s)
for bad in (lambda: [x for x in stops()], lambda: next(me), s.close, lambda: echo().send(1), lambda: echo().throw(KeyError)):
    try:
        bad()
    except Exception as error:
        print(repr(error))


def handling():
    try:
        raise KeyError("inside")
    except KeyError:
        yield 1
        raise


h = handling()
try:
    raise ValueError("outside")
except ValueError:
    next(h)
try:
    next(h)
except KeyError as error:
    print(repr(error), repr(error.__context__))


def walk(tree):
    for node in tree:
        if isinstance(node, list):
            yield from walk(node)
        else:
            yield node


print(list(walk([1, [2, [3, []], 4], 5])), sum(x * y for x in range(4) for y in range(x) if y), {k: v for k, v in zip("ab", walk([1, 2]))})


class Pause:
    def __await__(self):
        return (yield "paused")


async def ticks(n):
    try:
        for i in range(n):
            yield i, await Pause()
    finally:
        await Pause()
        print("ticks closed")


class Session:
    async def __aenter__(self):
        return await Pause()

    async def __aexit__(self, kind, value, traceback):
        print("left", kind)
        return True


async def main():
    async with Session() as s:
        print(s, [x async for x in ticks(2)])
        t = ticks(5)
        print(await t.asend(None))
        await t.aclose()
        await 3
    return "result"


c, n = main(), 0
try:
    c.send(None)
    while True:
        n += 1
        c.send(n)
except StopIteration as stop:
    print(stop.value, n, c.__qualname__)
try:
    c.send(None)
except RuntimeError as error:
    print(error)
