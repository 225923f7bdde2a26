"""Timing by the simulated clock."""
import itertools
import time

import _library

default_timer = time.perf_counter
default_number = 1000000
default_repeat = 5


class Timer:
    def __init__(self, stmt="pass", setup="pass", timer=default_timer, globals=None):
        import textwrap
        for name, code in ("stmt", stmt), ("setup", setup):
            if not isinstance(code, str) and not callable(code):
                raise ValueError(name + " is neither a string nor callable")
        # The statement goes into the loop itself, and sees the names of the setup as local variables.
        text = "\n".join([
            "def _timeit_inner(_turns, _timer, _setup, _stmt):",
            textwrap.indent(setup if isinstance(setup, str) else "_setup()", " "),
            " _start = _timer()",
            " for _turn in _turns:",
            textwrap.indent(stmt if isinstance(stmt, str) and stmt.strip() else "_stmt()" if stmt else "pass", "  "),
            " return _timer() - _start\n",
        ])
        scope = {} if globals is None else globals
        _library.execute(text, scope)
        self.timer = timer
        self._loop = scope.pop("_timeit_inner")
        self._parts = setup, stmt

    def timeit(self, number=default_number):
        return self._loop(itertools.repeat(None, number), self.timer, *self._parts)

    def repeat(self, repeat=default_repeat, number=default_number):
        return [self.timeit(number) for _ in range(repeat)]

    def autorange(self, callback=None):
        for power in itertools.count():
            for number in 10 ** power, 2 * 10 ** power, 5 * 10 ** power:
                taken = self.timeit(number)
                if callback:
                    callback(number, taken)
                if taken >= 0.2:
                    return number, taken


def timeit(stmt="pass", setup="pass", timer=default_timer, number=default_number, globals=None):
    return Timer(stmt, setup, timer, globals).timeit(number)


def repeat(stmt="pass", setup="pass", timer=default_timer, repeat=default_repeat, number=default_number, globals=None):
    return Timer(stmt, setup, timer, globals).repeat(repeat, number)
