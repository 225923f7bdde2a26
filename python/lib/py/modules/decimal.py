"""Finite decimal numbers, for sums of money. There is no infinity, NaN or negative zero."""
import operator
import threading

import _library

ROUND_DOWN, ROUND_UP, ROUND_FLOOR, ROUND_CEILING = "ROUND_DOWN", "ROUND_UP", "ROUND_FLOOR", "ROUND_CEILING"
ROUND_HALF_DOWN, ROUND_HALF_UP, ROUND_HALF_EVEN = "ROUND_HALF_DOWN", "ROUND_HALF_UP", "ROUND_HALF_EVEN"


class DecimalException(ArithmeticError):
    pass


class InvalidOperation(DecimalException):
    pass


class DivisionByZero(DecimalException, ZeroDivisionError):
    pass


class Context:
    def __init__(self, prec=28, rounding=ROUND_HALF_EVEN, **others):
        _library.refuse_any(others)
        self.prec, self.rounding = prec, rounding


class _PerThread(threading.local):
    def __init__(self):
        self.context = Context()


_thread = _PerThread()


def getcontext():
    return _thread.context


def _make(units, exponent):
    number = object.__new__(Decimal)
    number._units, number._exponent = units, exponent
    return number


def _digits(units):
    return len(str(abs(units)))


def _rescale(number, exponent, rounding=None):
    """Counts a number in units of 10 ** exponent."""
    if exponent <= number._exponent:
        return number._units * 10 ** (number._exponent - exponent)
    unit, negative = 10 ** (exponent - number._exponent), number._units < 0
    whole, rest = divmod(abs(number._units), unit)
    away = {
        ROUND_DOWN: False, ROUND_UP: True, ROUND_FLOOR: negative, ROUND_CEILING: not negative,
        ROUND_HALF_DOWN: 2 * rest > unit, ROUND_HALF_UP: 2 * rest >= unit, ROUND_HALF_EVEN: 2 * rest + whole % 2 > unit,
    }[rounding or getcontext().rounding]
    whole += bool(rest and away)
    return -whole if negative else whole


def _rounded(units, exponent):
    """Makes a result, which has no more digits than the context allows."""
    number = _make(units, exponent)
    excess = _digits(units) - getcontext().prec
    return number if excess <= 0 else _rounded(_rescale(number, exponent + excess), exponent + excess)


def _unsigned(result, negative):
    if negative and not result:
        _library.refuse("Decimal('-0')")
    return result


def _add(a, b, sign=1):
    exponent = min(a._exponent, b._exponent)
    return _rounded(_rescale(a, exponent) + sign * _rescale(b, exponent), exponent)


def _multiply(a, b):
    return _unsigned(_rounded(a._units * b._units, a._exponent + b._exponent), a._units < 0 or b._units < 0)


def _divide(a, b):
    if not b:
        raise DivisionByZero([DivisionByZero]) if a else InvalidOperation([InvalidOperation])
    shift = getcontext().prec + _digits(b._units) + 1
    units, rest = divmod(abs(a._units) * 10 ** shift, abs(b._units))
    if rest:  # one more digit keeps it from looking like a tie
        units, shift = 10 * units + 1, shift + 1
    while shift and units % 10 == 0:
        units, shift = units // 10, shift - 1
    negative = (a._units < 0) != (b._units < 0)
    return _unsigned(_rounded(-units if negative else units, a._exponent - b._exponent - shift), negative)


def _power(a, b):
    if b != int(b) or not a:
        _library.refuse(f"{a!r} ** {b!r}")
    n = abs(int(b))
    exact = a._units ** n, a._exponent * n
    return _rounded(*exact) if b >= 0 else _divide(Decimal(1), _make(*exact))


def _arithmetic(operation):
    def forward(self, other):
        return operation(self, Decimal(other)) if isinstance(other, (int, Decimal)) else NotImplemented

    def reflected(self, other):
        return operation(Decimal(other), self) if isinstance(other, int) else NotImplemented

    return forward, reflected


def _comparison(test):
    def compare(self, other):
        if not isinstance(other, (int, float, Decimal)):
            return NotImplemented
        other = Decimal(other)
        exponent = min(self._exponent, other._exponent)
        return test(_rescale(self, exponent), _rescale(other, exponent))

    return compare


def _parse(text):
    mantissa, mark, power = text.strip().lower().replace("_", "").partition("e")
    whole, _, fraction = mantissa.partition(".")
    if whole.lstrip("+-").startswith(("inf", "nan", "snan")):
        _library.refuse(f"Decimal({text!r})")
    try:
        return _unsigned(_make(int(whole + fraction), (int(power) if mark else 0) - len(fraction)), whole.startswith("-"))
    except ValueError:
        raise InvalidOperation([InvalidOperation]) from None


class Decimal:
    def __new__(cls, value="0", context=None):
        if cls is not Decimal or isinstance(value, (tuple, list)):
            _library.refuse("a subclass of Decimal, or a Decimal from a tuple")
        if isinstance(value, Decimal):
            return value
        if isinstance(value, str):
            return _parse(value)
        if not isinstance(value, (int, float)):
            raise TypeError(f"conversion from {type(value).__name__} to Decimal is not supported")
        if value - value != 0:
            _library.refuse(f"Decimal({value})")
        top, bottom = value.as_integer_ratio()
        places = bottom.bit_length() - 1
        return _make(top * 5 ** places, -places)

    def __reduce__(self):
        return Decimal, (str(self),)

    def __str__(self):
        digits, sign = str(abs(self._units)), "-" * (self._units < 0)
        power = len(digits) + self._exponent - 1
        if self._exponent > 0 or power < -6:
            return f"{sign}{digits[0]}{'.' * (len(digits) > 1)}{digits[1:]}E{power:+d}"
        return format(self, "f")

    def __repr__(self):
        return f"Decimal('{self}')"

    def __format__(self, spec):
        import re
        match = re.fullmatch(r"(.?[<>^])?(\+?)([1-9]\d*)?(,?)(?:(?:\.(\d+))?(f))?", spec)
        if not match or match[4] and not match[6] and "E" in str(self):
            _library.refuse(f"format(Decimal, {spec!r})")
        align, plus, width, comma, places, fixed = match.groups()
        sign = "-" if self._units < 0 else plus
        if fixed or comma:
            places = int(places or max(-self._exponent, 0))
            whole, fraction = divmod(abs(_rescale(self, -places)), 10 ** places)
            text = format(whole, comma) + ("." + str(fraction).zfill(places)) * (places > 0)
        else:
            text = str(self).lstrip("-")
        return format(sign + text, (align or ">") + (width or ""))

    def quantize(self, exp, rounding=None, **others):
        _library.refuse_any(others)
        exponent = Decimal(exp)._exponent
        units = _rescale(self, exponent, rounding)
        if _digits(units) > getcontext().prec:
            raise InvalidOperation([InvalidOperation])
        return _unsigned(_make(units, exponent), self._units < 0)

    def __round__(self, places=None):
        return _rescale(self, 0, ROUND_HALF_EVEN) if places is None else self.quantize(_make(1, -places))

    def __hash__(self):
        modulus = 2 ** 61 - 1
        return hash(abs(self._units) * pow(10, self._exponent, modulus) % modulus * (-1 if self._units < 0 else 1))

    def __bool__(self):
        return self._units != 0

    def __int__(self):
        return _rescale(self, 0, ROUND_DOWN)

    def __floor__(self):
        return _rescale(self, 0, ROUND_FLOOR)

    def __ceil__(self):
        return _rescale(self, 0, ROUND_CEILING)

    def __float__(self):
        return float(str(self))

    def __neg__(self):
        return _rounded(-self._units, self._exponent)

    def __pos__(self):
        return _rounded(self._units, self._exponent)

    def __abs__(self):
        return _rounded(abs(self._units), self._exponent)

    __trunc__ = __int__
    __add__, __radd__ = _arithmetic(_add)
    __sub__, __rsub__ = _arithmetic(lambda a, b: _add(a, b, -1))
    __mul__, __rmul__ = _arithmetic(_multiply)
    __truediv__, __rtruediv__ = _arithmetic(_divide)
    __pow__, __rpow__ = _arithmetic(_power)
    __floordiv__, __rfloordiv__ = _arithmetic(lambda a, b: _library.refuse("Decimal // ..."))
    __mod__, __rmod__ = _arithmetic(lambda a, b: _library.refuse("Decimal % ..."))
    __divmod__, __rdivmod__ = _arithmetic(lambda a, b: _library.refuse("divmod(Decimal, ...)"))
    __eq__, __lt__, __le__, __gt__, __ge__ = map(_comparison, (operator.eq, operator.lt, operator.le, operator.gt, operator.ge))
