import sys


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


print()
print(1, "a", None, sep="-", end="!\n")
print("a", "b", sep=None, end=None, flush=True, file=sys.stdout)
print(*range(3), sep="")


class Log:
    def write(self, text):
        pieces.append(text)


pieces = []
print(1, 2, file=Log())
print(pieces)
attempt(lambda: print(1, sep=1))
attempt(lambda: print(1, end=1))
attempt(lambda: print(1, colour=1))
