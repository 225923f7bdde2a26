"""  A module.

    Indented.
"""


def short():
    """  one line
    """


def long[T](x: T) -> T:
    """First.

    Second,
        and deeper.
\tAfter a tab.
    """


class Shallow:
    """
        The closing quotes do not set the margin.
    """


type Pair = tuple[int, int]
print(repr(__doc__), repr(short.__doc__), repr(long.__doc__), repr(Shallow.__doc__), Pair, sep="\n")
