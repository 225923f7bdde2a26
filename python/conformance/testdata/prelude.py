fuel = iter([1, 1, 1, 0] * 9)  # for while loops


class Oops(Exception):
    pass


class Box:
    kind = "box"

    def __init__(self, v):
        self.v = v

    def __repr__(self):
        return f"{type(self).__name__}({self.v!r})"

    def __eq__(self, other):
        return self.v == other.v if isinstance(other, Box) else NotImplemented

    def __lt__(self, other):
        return self.v < other.v

    def __add__(self, other):
        return Box(self.v + other)

    def __radd__(self, other):
        return other - self.v

    def __bool__(self):
        return self.v % 2 == 1

    def __getitem__(self, i):
        return [self.v, 1, 2][i]

    def get(self, by=1, *more, scale=1):
        return (self.v + by + len(more)) * scale

    @property
    def twice(self):
        return self.v * 2

    @twice.setter
    def twice(self, value):
        self.v = value // 2


class Guard:
    def __init__(self, swallow):
        self.swallow = swallow

    def __enter__(self):
        print("enter")
        return 5

    def __exit__(self, kind, error, _):
        print("exit", kind, error)
        return self.swallow

    async def __aenter__(self):
        return self.__enter__() + await Pause()

    async def __aexit__(self, *args):
        await Pause()
        return self.__exit__(*args)


class Pause:
    def __await__(self):
        return (yield "pause") or 0


async def ticks(n):
    for i in range(n):
        yield i + await Pause()


def say(value):
    print("say", value)
    return value


def cap(value):
    """Keeps values small."""
    if isinstance(value, (str, list, tuple)):
        return value[:9]
    return value % 10 ** 25 if isinstance(value, int) and abs(value) > 10 ** 25 else value


def report(error):
    lines, place = [], error.__traceback__
    while place:
        lines, place = lines + [place.tb_lineno], place.tb_next
    print(repr(error), repr(error.__cause__), repr(error.__context__), lines)


def drive(generator, *moves):
    """Runs one to its end, so that nothing is left for the collector to close."""
    try:
        print(generator.send(None))
        for move in moves:
            print(generator.throw(move) if isinstance(move, Exception) else generator.send(move))
    except Exception as error:
        report(error)
    for _ in range(999):
        try:
            return generator.close()
        except Exception as error:
            print(type(error))


