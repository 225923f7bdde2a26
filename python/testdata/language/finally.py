def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def overrides():
    try:
        return "try"
    finally:
        print("finally")


def loops():
    for n in range(3):
        try:
            if n == 0:
                continue
            if n == 2:
                break
            1 / 0
        except ZeroDivisionError:
            print("except", n)
        else:
            print("else", n)
        finally:
            print("finally", n)


def nested():
    try:
        try:
            raise KeyError(1)
        finally:
            print("inner")
    except KeyError:
        raise
    finally:
        print("outer")


attempt(lambda: overrides())
attempt(lambda: loops())
attempt(lambda: nested())
