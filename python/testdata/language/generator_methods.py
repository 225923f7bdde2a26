def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def countdown(n):
    try:
        while n:
            sent = yield n
            n = sent or n - 1
    except KeyError:
        yield "caught"
    finally:
        print("cleaned")
    return "result"


g = countdown(3)
print(next(g), g.send(9), g.throw(KeyError()), next(g, "end"), list(countdown(2)))
g = countdown(1)
next(g)
g.close()


def leaks():
    yield next(iter([]))


def reenters():
    yield next(running)


running = reenters()
attempt(lambda: next(g))
attempt(lambda: next(countdown(0)))
attempt(lambda: countdown(1).send(1))
attempt(lambda: list(leaks()))
attempt(lambda: next(running))
attempt(lambda: countdown(1).throw(ValueError("early")))
