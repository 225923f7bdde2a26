import operator as op
from functools import total_ordering


for name, test in (("__lt__", op.lt), ("__le__", op.le), ("__gt__", op.gt), ("__ge__", op.ge)):

    class Box:
        def __init__(self, n):
            self.n = n

        def __eq__(self, other):
            return self.n == other.n

    setattr(Box, name, lambda self, other: test(self.n, other.n))
    total_ordering(Box)
    print([f(Box(1), Box(n)) for n in range(3) for f in (op.lt, op.le, op.gt, op.ge)])
