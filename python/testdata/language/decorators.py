def tag(name):
    print("making", name)

    def decorate(function):
        print("applying", name)
        return lambda *args: f"<{name}>{function(*args)}"

    return decorate


class Counted:
    def __init__(self, function):
        self.function, self.calls = function, 0

    def __call__(self, *args):
        self.calls += 1
        return self.function(*args)


@Counted
@tag("a")
@tag("b")
def greet(name):
    return name


@lambda cls: cls.__name__
class Named:
    pass


print(greet("x"), greet("y"), greet.calls, Named)
