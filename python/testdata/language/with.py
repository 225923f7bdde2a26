def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Guard:
    def __init__(self, name, swallow=False):
        self.name, self.swallow = name, swallow

    def __enter__(self):
        print("enter", self.name)
        return self.name

    def __exit__(self, kind, error, traceback):
        print("exit", self.name, kind, error, traceback is None)
        return self.swallow


def returns():
    with Guard("r") as name:
        return name


def not_a_manager():
    with 1:
        pass


with Guard("a", True) as a, Guard("b") as b:
    raise KeyError(a + b)
for _ in range(2):
    with Guard("loop"):
        break
attempt(lambda: returns())
attempt(lambda: not_a_manager())
