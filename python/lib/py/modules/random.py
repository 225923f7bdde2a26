"""Random numbers. A seed gives CPython's sequence, so each method draws exactly as CPython's does."""

import _random
from bisect import bisect_right as _bisect_right
from itertools import accumulate as _accumulate
from math import ceil as _ceil, cos as _cos, exp as _exp, isfinite as _isfinite, log as _log, sin as _sin, sqrt as _sqrt
from math import e as _e, tau as _tau
from operator import index as _index

from _library import refuse as _refuse


class Random(_random.Random):
    VERSION = 3

    def __init__(self, x=None):
        self.seed(x)

    def seed(self, a=None, version=2):
        if version != 2:
            _refuse("random.seed(version=1)")
        super().seed(a)
        self.gauss_next = None

    def getstate(self):
        return self.VERSION, super().getstate(), self.gauss_next

    def setstate(self, state):
        _, words, self.gauss_next = state
        super().setstate(words)

    def __reduce__(self):
        return type(self), (), self.getstate()

    def __setstate__(self, state):
        self.setstate(state)

    def __init_subclass__(cls, **options):
        if "random" in cls.__dict__ and "getrandbits" not in cls.__dict__:
            _refuse(cls.__name__ + ".random")

    def _below(self, limit):
        bits = limit.bit_length()
        while True:
            drawn = self.getrandbits(bits)
            if drawn < limit:
                return drawn

    def randbytes(self, n):
        return self.getrandbits(8 * n).to_bytes(n, "little")

    def randrange(self, start, stop=None, step=1):
        first = _index(start)
        if stop is None:
            if step != 1:
                raise TypeError("Missing a non-None stop argument")
            if first <= 0:
                raise ValueError("empty range for randrange()")
            return self._below(first)
        span = _index(stop) - first
        stride = _index(step)
        if stride == 0:
            raise ValueError("zero step for randrange()")
        count = -(-span // stride)
        if count <= 0:
            given = (start, stop) if stride == 1 else (start, stop, step)
            raise ValueError(f"empty range in randrange{given}")
        return first + stride * self._below(count)

    def randint(self, a, b):
        return self.randrange(a, b + 1)

    def choice(self, seq):
        size = len(seq)
        if size == 0:
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self._below(size)]

    def shuffle(self, x):
        for last in range(len(x) - 1, 0, -1):
            other = self._below(last + 1)
            x[last], x[other] = x[other], x[last]

    def sample(self, population, k, *, counts=None):
        if not isinstance(population, (list, tuple, range, str)):
            from collections.abc import Sequence

            if not isinstance(population, Sequence):
                raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
        size = len(population)
        if counts is not None:
            totals = list(_accumulate(counts))
            if len(totals) != size:
                raise ValueError("The number of counts does not match the population")
            places = self.sample(range(totals[-1] if totals else 0), k)
            return [population[_bisect_right(totals, place)] for place in places]
        if k < 0 or k > size:
            raise ValueError("Sample larger than population or is negative")
        chosen = []
        # CPython changes its way of drawing where a set of k indices gets smaller than a copy of the population.
        if size <= 21 + (4 ** _ceil(_log(3 * k, 4)) if k > 5 else 0):
            left = list(population)
            for _ in range(k):
                place = self._below(len(left))
                chosen.append(left[place])
                left[place] = left[-1]
                left.pop()
            return chosen
        taken = set()
        for _ in range(k):
            while (place := self._below(size)) in taken:
                pass
            taken.add(place)
            chosen.append(population[place])
        return chosen

    def choices(self, population, weights=None, *, cum_weights=None, k=1):
        size = len(population)
        if weights is None and cum_weights is None:
            return [population[int(self.random() * size)] for _ in range(k)]
        if weights is not None and cum_weights is not None:
            raise TypeError("Cannot specify both weights and cumulative weights")
        if isinstance(weights, int):
            raise TypeError(f"The number of choices must be a keyword argument: k={weights}")
        totals = cum_weights if weights is None else list(_accumulate(weights))
        if len(totals) != size:
            raise ValueError("The number of weights does not match the population")
        whole = float(totals[-1])
        if whole <= 0:
            raise ValueError("Total of weights must be greater than zero")
        if not _isfinite(whole):
            raise ValueError("Total of weights must be finite")
        return [population[_bisect_right(totals, self.random() * whole, 0, size - 1)] for _ in range(k)]

    def uniform(self, a, b):
        return a + (b - a) * self.random()

    def triangular(self, low=0.0, high=1.0, mode=None):
        drawn = self.random()
        if mode is not None and high == low:
            return low
        peak = 0.5 if mode is None else (mode - low) / (high - low)
        if drawn > peak:
            return high + (low - high) * _sqrt((1.0 - drawn) * (1.0 - peak))
        return low + (high - low) * _sqrt(drawn * peak)

    def normalvariate(self, mu=0.0, sigma=1.0):
        # Kinderman and Monahan's ratio of uniforms.
        while True:
            top = self.random() - 0.5
            bottom = 1.0 - self.random()
            ratio = 1.7155277699214135 * top / bottom
            if ratio * ratio / 4.0 <= -_log(bottom):
                return mu + ratio * sigma

    def gauss(self, mu=0.0, sigma=1.0):
        # The Box-Muller transform gives two numbers. The second is kept, with no lock.
        value, self.gauss_next = self.gauss_next, None
        if value is None:
            angle = self.random() * _tau
            radius = _sqrt(-2.0 * _log(1.0 - self.random()))
            value, self.gauss_next = _cos(angle) * radius, _sin(angle) * radius
        return mu + value * sigma

    def lognormvariate(self, mu, sigma):
        return _exp(self.normalvariate(mu, sigma))

    def expovariate(self, lambd=1.0):
        return -_log(1.0 - self.random()) / lambd

    def paretovariate(self, alpha):
        return (1.0 - self.random()) ** (-1.0 / alpha)

    def weibullvariate(self, alpha, beta):
        return alpha * self.expovariate() ** (1.0 / beta)

    def gammavariate(self, alpha, beta):
        if alpha <= 0.0 or beta <= 0.0:
            raise ValueError("gammavariate: alpha and beta must be > 0.0")
        if alpha == 1.0:
            return self.expovariate() * beta
        return (self._gamma_large(alpha) if alpha > 1.0 else self._gamma_small(alpha)) * beta

    def _gamma_large(self, shape):
        # Cheng's rejection method.
        spread = _sqrt(2.0 * shape - 1.0)
        while True:
            first = self.random()
            if not 1e-7 < first < 0.9999999:
                continue
            product = first * first * (1.0 - self.random())
            logit = _log(first / (1.0 - first)) / spread
            value = shape * _exp(logit)
            if shape - _log(4.0) + (shape + spread) * logit - value >= _log(product):
                return value

    def _gamma_small(self, shape):
        # Ahrens and Dieter's method GS.
        bound = (_e + shape) / _e
        while True:
            place = bound * self.random()
            if place <= 1.0:
                value = place ** (1.0 / shape)
                chance = _exp(-value)
            else:
                value = -_log((bound - place) / shape)
                chance = value ** (shape - 1.0)
            if self.random() <= chance:
                return value

    def betavariate(self, alpha, beta):
        part = self.gammavariate(alpha, 1.0)
        return part and part / (part + self.gammavariate(beta, 1.0))


class SystemRandom(Random):
    def seed(self, *args, **options):
        self.gauss_next = None

    def getstate(self, *args, **options):
        raise NotImplementedError("System entropy source does not have state.")

    setstate = getstate


_inst = Random()
seed, getstate, setstate = _inst.seed, _inst.getstate, _inst.setstate
random, getrandbits, randbytes = _inst.random, _inst.getrandbits, _inst.randbytes
randrange, randint = _inst.randrange, _inst.randint
choice, choices, sample, shuffle = _inst.choice, _inst.choices, _inst.sample, _inst.shuffle
uniform, triangular, expovariate = _inst.uniform, _inst.triangular, _inst.expovariate
gauss, normalvariate, lognormvariate = _inst.gauss, _inst.normalvariate, _inst.lognormvariate
paretovariate, weibullvariate = _inst.paretovariate, _inst.weibullvariate
gammavariate, betavariate = _inst.gammavariate, _inst.betavariate
