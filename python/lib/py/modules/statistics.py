"""Averages and spreads. Sums are exact, as in CPython, and are rounded once."""
import math


class StatisticsError(ValueError):
    pass


def _scaled(data):
    """Returns integers and one power of two, by which to divide them to get the data."""
    for value in data:
        if not isinstance(value, (int, float)):
            raise TypeError(f"can't convert type '{type(value).__name__}' to numerator/denominator")
    ratios = [value.as_integer_ratio() for value in data]
    scale = max(below for _, below in ratios)
    return [above * (scale // below) for above, below in ratios], scale


def _quotient(above, below, data):
    whole = above % below == 0 and all(isinstance(value, int) for value in data)
    return above // below if whole else above / below


def mean(data):
    data = list(data)
    if not data:
        raise StatisticsError("mean requires at least one data point")
    if not all(math.isfinite(value) for value in data if isinstance(value, float)):
        return sum(data) / len(data)
    values, scale = _scaled(data)
    return _quotient(sum(values), scale * len(data), data)


def fmean(data, weights=None):
    data = list(data)
    if not data:
        raise StatisticsError("fmean requires at least one data point")
    if weights is None:
        return math.fsum(data) / len(data)
    weights = list(weights)
    return math.fsum(value * weight for value, weight in zip(data, weights)) / math.fsum(weights)


def geometric_mean(data):
    return math.exp(fmean(map(math.log, data)))


def _middle(data):
    data = sorted(data)
    if not data:
        raise StatisticsError("no median for empty data")
    return data[(len(data) - 1) // 2:len(data) // 2 + 1]


def median(data):
    middle = _middle(data)
    return middle[0] if len(middle) == 1 else (middle[0] + middle[1]) / 2


def median_low(data):
    return _middle(data)[0]


def median_high(data):
    return _middle(data)[-1]


def multimode(data):
    counts = {}
    for value in data:
        counts[value] = counts.get(value, 0) + 1
    most = max(counts.values(), default=0)
    return [value for value in counts if counts[value] == most]


def mode(data):
    for value in multimode(data):
        return value
    raise StatisticsError("no mode for empty data")


def _spread(name, data, centre, lost):
    """Returns the variance as a ratio of integers. A sample has lost one degree of freedom."""
    count = len(data)
    if count <= lost:
        raise StatisticsError(f"{name} requires at least {'two data points' if lost else 'one data point'}")
    if centre is not None:
        squares, scale = _scaled([(value - centre) * (value - centre) for value in data])
        return sum(squares), scale * (count - lost)
    values, scale = _scaled(data)
    return count * sum(value * value for value in values) - sum(values) ** 2, scale * scale * count * (count - lost)


def _root(above, below):
    shift = 80 + below.bit_length()
    root = math.isqrt((above << 2 * shift) // below)
    inexact = root * root * below != above << 2 * shift
    return (2 * root + inexact) / (2 << shift)


def variance(data, xbar=None):
    data = list(data)
    return _quotient(*_spread("variance", data, xbar, 1), data)


def pvariance(data, mu=None):
    data = list(data)
    return _quotient(*_spread("pvariance", data, mu, 0), data)


def stdev(data, xbar=None):
    return _root(*_spread("stdev", list(data), xbar, 1))


def pstdev(data, mu=None):
    return _root(*_spread("pstdev", list(data), mu, 0))


def quantiles(data, *, n=4, method="exclusive"):
    data = sorted(data)
    if n < 1:
        raise StatisticsError("n must be at least 1")
    if method not in ("exclusive", "inclusive"):
        raise ValueError(f"Unknown method: {method!r}")
    if not data:
        raise StatisticsError("must have at least one data point")
    if len(data) == 1:
        return data * (n - 1)
    cuts = []
    for cut in range(1, n):
        place = cut * (len(data) - 1) if method == "inclusive" else cut * (len(data) + 1) - n  # in nths of an index
        low = min(max(place // n, 0), len(data) - 2)
        part = place - low * n
        cuts.append((data[low] * (n - part) + data[low + 1] * part) / n)
    return cuts
