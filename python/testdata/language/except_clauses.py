def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class AppError(Exception):
    def __init__(self, message, code):
        super().__init__(message)
        self.code = code


for error in (AppError("bad", 2), KeyError("k"), ValueError(), OSError(2, "gone"), Exception(1, 2), StopIteration(5), KeyboardInterrupt()):
    try:
        raise error
    except AppError as caught:
        print("mine", caught, caught.code)
    except (LookupError, ValueError) as caught:
        print("either", repr(caught), caught)
    except Exception as caught:
        print(type(caught).__name__, caught, caught.args)
    except BaseException:
        print("base")


def raises(value):
    raise value


def check():
    assert 1 > 2, "order"


attempt(lambda: caught)
attempt(lambda: raises(ValueError))
attempt(lambda: raises(1))
attempt(lambda: check())
