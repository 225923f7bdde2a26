"""Samples of the whole grammar. Two blank lines part them, and each compiles alone."""
import os.path as path, sys
from threading import (Thread,
    Lock as Mutex,)
from . import sibling
from queue import *


@register(name="work", *extra, **more)
def work(a, b=2, /, c: int = 3, *rest, d, e=5, **options) -> list[int]:
    """Does the work,
in two lines."""
    global total
    total += a * -b ** 2 // (c or 1) % 7 << 1 | d & ~e ^ 0xFF
    return [*rest, a], {**options, "c": c}, {1, 2.5e-3, *rest}


class Account(Base, metaclass=Meta):
    rate: float = 0.5
    __secret = [n for n in range(3) if n]
    def __init__(self, balance=0):
        super().__init__()
        self.__balance = self.start = balance
    @property
    def balance(self): return self.__balance


def loops(items, n):
    while n > 0 and not items:
        n -= 1
        if n in (1, 2): continue
        elif 0 < n <= 9 != items: break
        else: pass
    else:
        del items[1:n, ::2], n
    for i, (a, *b) in enumerate(items):
        assert a is not None, "no a"


def guarded(lock):
    for attempt in 1, 2:
        try:
            with lock, open(name) as f:
                return f.read()
        except (OSError, KeyError) as error:
            if attempt: continue
            raise Failure("no") from error
        except:
            raise
        else:
            break
        finally:
            lock.count += 1


def counter():
    n = 0
    def step(by=1):
        nonlocal n
        n, old = n + by, n
        yield old; sent = yield
        yield from (lambda x, *, y=n: x if y else sent)(n)
    return {k: lambda: k + n for k in "ab"}, sum(m for row in rows if (last := row) for m in row)


async def serve(queue):
    async with (queue.lock as held, other):
        async for item in queue:
            if await item: break
    try:
        results = [await x async for x in queue]
    except* ValueError as group:
        log(group)
    except* OSError:
        pass
    yield (await y for y in results)


match command.split():
    case ["go", ("north" | "south") as way] if way:
        move(way)
    case [first, *_, -1] | (first, None):
        pass
    case {"x": 0, Keys.Y: y, **rest}:
        pass
    case Point(0, y=[a, b]):
        pass
    case _:
        stop()


text = f"{name!r:>{width}} has {count + 1:,d} {{items}} {x=}" 'more\n' r"\d"
data = b"\x00\377" + rb'\n'
value = 1_000 + 0b11 + 0o17 + .5 + \
    10 ** 30
grid[i][j] @= matrix.T
type Pair = tuple[int, ...]
