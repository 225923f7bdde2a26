def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


total = 0


def add():
    global total
    total += 1


def forgot_global():
    total += 1


def too_early():
    def inner():
        return later

    inner()
    later = 1


def deleted():
    x = 1
    del x
    return x


class Holder:
    total = 5
    seen = [total for _ in range(1)]
    doubled = total * 2


add()
print(total, Holder.seen, Holder.doubled)
attempt(lambda: forgot_global())
attempt(lambda: too_early())
attempt(lambda: deleted())
attempt(lambda: missing)
