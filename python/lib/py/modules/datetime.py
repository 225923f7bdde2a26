"""Dates and times, over the simulated clock. The local zone is UTC."""

import time as _time
from operator import eq as _eq, ge as _ge, gt as _gt, index as _index, le as _le, lt as _lt

from _library import refuse as _refuse

MINYEAR, MAXYEAR = 1, 9999
_SECOND = 10**6
_DAY = 86400 * _SECOND
_EPOCH = 719163  # the ordinal of 1970-01-01


def _ordinal(year, month, day):
    # Counting years from March puts the leap day last.
    year, month = divmod(year * 12 + month - 3, 12)
    return year * 365 + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + day - 306


def _civil(ordinal):
    if not 0 < ordinal <= 3652059:
        raise OverflowError("date value out of range")
    century, rest = divmod(4 * (ordinal + 305) + 3, 146097)
    year, rest = divmod(rest | 3, 1461)
    month, rest = divmod(rest // 4 * 5 + 2, 153)
    year, month = divmod((century * 100 + year) * 12 + month + 2, 12)
    return year, month + 1, rest // 5 + 1


def _clock(micros):
    seconds, micros = divmod(micros, _SECOND)
    return seconds // 3600, seconds // 60 % 60, seconds % 60, micros


def _nearest(top, bottom):
    """Returns top/bottom rounded, with ties to even."""
    if bottom < 0:
        top, bottom = -top, -bottom
    whole, rest = divmod(top, bottom)
    return whole + (2 * rest + whole % 2 > bottom)


def _check_date(year, month, day):
    if not MINYEAR <= _index(year) <= MAXYEAR:
        raise ValueError(f"year {year} is out of range")
    if not 1 <= _index(month) <= 12:
        raise ValueError("month must be in 1..12")
    if _index(day) < 1 or day > 28 and _ordinal(year, month, day) >= _ordinal(year, month + 1, 1):
        raise ValueError("day is out of range for month")
    return year, month, day


def _check_clock(clock, zone):
    for value, name, limit in zip(clock, ("hour", "minute", "second", "microsecond"), (24, 60, 60, _SECOND)):
        if not 0 <= _index(value) < limit:
            raise ValueError(f"{name} must be in 0..{limit - 1}")
    if zone is not None and not isinstance(zone, tzinfo):
        raise TypeError(f"tzinfo argument must be None or of a tzinfo subclass, not type {type(zone).__name__!r}")
    return clock


def _field(place):
    return property(lambda self: self._parts[place])


def _comparing(test):
    def compare(self, other):
        if not isinstance(other, _Value) or self._kind != other._kind:
            return NotImplemented
        (aware, mine), (other_aware, theirs) = self._key(), other._key()
        if aware == other_aware:
            return test(mine, theirs)
        if test is _eq:
            return False
        raise TypeError(f"can't compare offset-naive and offset-aware {self._kind}s")

    return compare


class _Value:
    """An immutable value, which _parts makes again and _key orders."""

    __eq__, __lt__, __le__, __gt__, __ge__ = map(_comparing, (_eq, _lt, _le, _gt, _ge))

    def _key(self):
        return False, self._parts

    def __hash__(self):
        return hash(self._key())

    def __reduce__(self):
        return type(self), self._parts

    def _repr(self, parts):
        prefix = "datetime." if type(self).__module__ == __name__ else ""
        return f"{prefix}{type(self).__name__}({', '.join(map(str, parts))})"

    @classmethod
    def _of(cls, *parts):
        self = object.__new__(cls)
        self._parts = parts
        return self


def _span(micros, cls=None):
    days, rest = divmod(micros, _DAY)
    if abs(days) > 999999999:
        raise OverflowError(f"days={days}; must have magnitude <= 999999999")
    self = (cls or timedelta)._of(days, *divmod(rest, _SECOND))
    self._micros = micros
    return self


class timedelta(_Value):
    _kind = "timedelta"
    days, seconds, microseconds = map(_field, range(3))

    def __new__(cls, days=0, seconds=0, microseconds=0, milliseconds=0, minutes=0, hours=0, weeks=0):
        whole, fraction = 0, 0.0
        for name, amount, unit in (
            ("microseconds", microseconds, 1), ("milliseconds", milliseconds, 1000), ("seconds", seconds, _SECOND),
            ("minutes", minutes, 60 * _SECOND), ("hours", hours, 3600 * _SECOND), ("days", days, _DAY), ("weeks", weeks, 7 * _DAY),
        ):
            if isinstance(amount, int):
                whole += amount * unit
            elif isinstance(amount, float):
                rest = (amount - int(amount)) * unit
                whole += int(amount) * unit + int(rest)
                fraction += rest - int(rest)
            else:
                raise TypeError(f"unsupported type for timedelta {name} component: {type(amount).__name__}")
        top, bottom = fraction.as_integer_ratio()
        return _span(_nearest(whole * bottom + top, bottom), cls)

    def total_seconds(self):
        return self._micros / _SECOND

    def __bool__(self):
        return self._micros != 0

    def __add__(self, other):
        return _span(self._micros + other._micros) if isinstance(other, timedelta) else NotImplemented

    def __sub__(self, other):
        return _span(self._micros - other._micros) if isinstance(other, timedelta) else NotImplemented

    def __neg__(self):
        return _span(-self._micros)

    def __pos__(self):
        return self

    def __abs__(self):
        return _span(abs(self._micros))

    def __mul__(self, other):
        if not isinstance(other, (int, float)):
            return NotImplemented
        top, bottom = other.as_integer_ratio()
        return _span(_nearest(self._micros * top, bottom))

    __rmul__ = __mul__

    def __truediv__(self, other):
        if isinstance(other, timedelta):
            return self._micros / other._micros
        if not isinstance(other, (int, float)):
            return NotImplemented
        top, bottom = other.as_integer_ratio()
        return _span(_nearest(self._micros * bottom, top))

    def __floordiv__(self, other):
        if isinstance(other, timedelta):
            return self._micros // other._micros
        return _span(self._micros // other) if isinstance(other, int) else NotImplemented

    def __mod__(self, other):
        return _span(self._micros % other._micros) if isinstance(other, timedelta) else NotImplemented

    def __divmod__(self, other):
        return (self // other, self % other) if isinstance(other, timedelta) else NotImplemented

    def __repr__(self):
        return self._repr([f"{name}={value}" for name, value in zip(("days", "seconds", "microseconds"), self._parts) if value] or [0])

    def __str__(self):
        days = self.days
        clock = _clock_text(_clock(self._micros % _DAY)).removeprefix("0")
        return f"{days} day{'' if abs(days) == 1 else 's'}, {clock}" if days else clock


def _clock_text(clock, timespec="auto"):
    if timespec == "auto":
        timespec = "microseconds" if clock[3] else "seconds"
    size = {"hours": 2, "minutes": 5, "seconds": 8, "milliseconds": 12, "microseconds": 15}.get(timespec)
    if size is None:
        raise ValueError("Unknown timespec value")
    return ("%02d:%02d:%02d.%06d" % clock)[:size]


def _offset_text(offset):
    if offset is None:
        return ""
    clock = _clock(abs(offset._micros))
    return ("-" if offset.days < 0 else "+") + _clock_text(clock, "auto" if any(clock[2:]) else "minutes")


class tzinfo:
    def utcoffset(self, dt):
        raise NotImplementedError("a tzinfo subclass must implement utcoffset()")

    def tzname(self, dt):
        raise NotImplementedError("a tzinfo subclass must implement tzname()")

    def dst(self, dt):
        raise NotImplementedError("a tzinfo subclass must implement dst()")

    def fromutc(self, dt):
        dt += dt.utcoffset() - dt.dst()
        return dt + dt.dst()


class timezone(_Value, tzinfo):
    _kind = "timezone"

    def __new__(cls, offset, name=None):
        if abs(offset._micros) >= _DAY:
            limits = "strictly between -timedelta(hours=24) and timedelta(hours=24)"
            raise ValueError(f"offset must be a timedelta {limits}, not {offset!r}.")
        if name is not None:
            return cls._of(offset, name)
        return cls._of(offset) if offset else UTC

    def _key(self):
        return False, self._parts[0]

    def utcoffset(self, dt):
        return self._parts[0]

    def dst(self, dt):
        return None

    def tzname(self, dt=None):
        offset, *name = self._parts
        return name[0] if name else "UTC" + _offset_text(offset or None)

    __str__ = tzname

    def fromutc(self, dt):
        return dt + self._parts[0]

    def __repr__(self):
        return "datetime.timezone.utc" if self is UTC else self._repr(map(repr, self._parts))


class _Moment(_Value):
    """What dates and times share."""

    def replace(self, *values, **changes):
        return type(self)(**dict(zip(self._names, values + self._parts[len(values) :])) | changes)

    __replace__ = replace

    def __str__(self):
        return self.isoformat()

    def __format__(self, format):
        return self.strftime(format) if format else str(self)

    def strftime(self, format):
        def expand(code):
            if code == "f":
                return "%06d" % getattr(self, "microsecond", 0)
            if code in ("z", "Z") and getattr(self, "tzinfo", None) is None:
                return ""
            if code == "z":
                return _offset_text(self.utcoffset()).replace(":", "")
            return (self.tzname() or "").replace("%", "%%") if code == "Z" else "%" + code

        codes = iter(format)
        return _time.strftime("".join([expand(next(codes, "")) if c == "%" else c for c in codes]), self._struct())


class _Clock(_Moment):
    """What times and datetimes share: their last five parts."""

    hour, minute, second, microsecond, tzinfo = map(_field, range(-5, 0))
    fold = 0

    def _ask(self, question):
        return self.tzinfo and getattr(self.tzinfo, question)(self if isinstance(self, date) else None)

    def utcoffset(self):
        return self._ask("utcoffset")

    def tzname(self):
        return self._ask("tzname")

    def dst(self):
        return self._ask("dst")

    def _local(self):
        hour, minute, second, micros, _ = self._parts[-5:]
        return ((hour * 60 + minute) * 60 + second) * _SECOND + micros

    def _key(self):
        offset = self.utcoffset()
        return (False, self._local()) if offset is None else (True, self._local() - offset._micros)

    def isoformat(self, timespec="auto"):
        return _clock_text(self._parts[-5:-1], timespec) + _offset_text(self.utcoffset())

    def __repr__(self):
        parts = self._parts[: -1 if self.microsecond else -2 if self.second else -3]
        return self._repr(parts + (f"tzinfo={self.tzinfo!r}",) if self.tzinfo else parts)


def _read_iso(text, date_part, clock_part):
    """Returns the parts of a date, a time or both."""
    import re

    pattern = r"(\d{4})-?(\d\d)-?(\d\d)" * date_part
    if clock_part:
        clock = r"(\d\d)(?::?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)?)?(Z|[+-]\d\d(?::?\d\d){0,2})?"
        pattern += f"(?:.{clock})?" if date_part else "T?" + clock
    found = re.fullmatch(pattern, text, re.ASCII)
    if not found:
        if "W" in text:
            _refuse(f"fromisoformat({text!r})")
        raise ValueError(f"Invalid isoformat string: {text!r}")
    if not clock_part:
        return map(int, found.groups())
    *numbers, fraction, zone = found.groups("0")
    return *map(int, numbers), int(fraction[:6].ljust(6, "0")), None if zone == "0" else _read_zone(zone)


def _read_zone(text):
    digits = text[1:].replace(":", "").ljust(6, "0")
    offset = timedelta(hours=int(digits[:2]), minutes=int(digits[2:4]), seconds=int(digits[4:]))
    return timezone(-offset if text[0] == "-" else offset)


class time(_Clock):
    _kind = "time"
    _names = ("hour", "minute", "second", "microsecond", "tzinfo")

    def __new__(cls, hour=0, minute=0, second=0, microsecond=0, tzinfo=None, *, fold=0):
        if fold:
            _refuse("datetime.time(fold=1)")
        return cls._of(*_check_clock((hour, minute, second, microsecond), tzinfo), tzinfo)

    @classmethod
    def fromisoformat(cls, text):
        return cls(*_read_iso(text, False, True))

    def _struct(self):
        return (1900, 1, 1, *self._parts[:3], 0, 1, -1)


class date(_Moment):
    _kind = "date"
    _names = ("year", "month", "day")
    year, month, day = map(_field, range(3))

    def __new__(cls, year, month, day):
        return cls._of(*_check_date(year, month, day))

    @classmethod
    def today(cls):
        return cls.fromtimestamp(_time.time())

    @classmethod
    def fromtimestamp(cls, timestamp):
        return cls.fromordinal(int(timestamp // 86400) + _EPOCH)

    @classmethod
    def fromordinal(cls, ordinal):
        if ordinal < 1:
            raise ValueError("ordinal must be >= 1")
        return cls(*_civil(ordinal))

    @classmethod
    def fromisoformat(cls, text):
        return cls(*_read_iso(text, True, issubclass(cls, datetime)))

    def toordinal(self):
        return _ordinal(*self._parts[:3])

    def weekday(self):
        return (self.toordinal() - 1) % 7

    def isoweekday(self):
        return self.weekday() + 1

    def isocalendar(self):
        from collections import namedtuple

        thursday = self.toordinal() - self.weekday() + 3
        year = _civil(thursday)[0]
        week = (thursday - _ordinal(year, 1, 1)) // 7 + 1
        result = namedtuple("IsoCalendarDate", "year week weekday")
        result.__name__ = "datetime.IsoCalendarDate"
        return result(year, week, self.isoweekday())

    def _struct(self):
        return (*(self._parts + (0, 0, 0))[:6], self.weekday(), self.toordinal() - _ordinal(self.year, 1, 0), -1)

    def timetuple(self):
        return _time.struct_time(self._struct())

    def isoformat(self):
        return "%04d-%02d-%02d" % self._parts[:3]

    def ctime(self):
        return self.strftime(f"%a %b {self.day:2} %H:%M:%S {self.year:04}")

    def __repr__(self):
        return self._repr(self._parts)

    def __add__(self, other):
        return type(self)(*_civil(self.toordinal() + other.days)) if isinstance(other, timedelta) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other):
        if isinstance(other, timedelta):
            return self + _span(-other.days * _DAY)
        if isinstance(other, date) and not isinstance(other, datetime):
            return _span((self.toordinal() - other.toordinal()) * _DAY)
        return NotImplemented


class datetime(_Clock, date):
    _kind = "datetime"
    _names = date._names + time._names

    def __new__(cls, year, month, day, hour=0, minute=0, second=0, microsecond=0, tzinfo=None, *, fold=0):
        return cls._of(*_check_date(year, month, day), *time(hour, minute, second, microsecond, tzinfo, fold=fold)._parts)

    @classmethod
    def _at(cls, micros, zone):
        ordinal, rest = divmod(micros, _DAY)
        return cls._of(*_civil(ordinal), *_clock(rest), zone)

    def _local(self):
        return self.toordinal() * _DAY + super()._local()

    @classmethod
    def fromtimestamp(cls, timestamp, tz=None):
        whole = int(timestamp)
        moment = cls._at(_EPOCH * _DAY + whole * _SECOND + round((timestamp - whole) * 1e6), tz)
        return moment if tz is None else tz.fromutc(moment)

    @classmethod
    def now(cls, tz=None):
        return cls.fromtimestamp(_time.time(), tz)

    utcnow, utcfromtimestamp = now, fromtimestamp

    @classmethod
    def combine(cls, date, time, tzinfo=True):
        return cls(*date._parts[:3], *time._parts[:4], time.tzinfo if tzinfo is True else tzinfo)

    @classmethod
    def strptime(cls, text, format):
        from _strptime import read

        return cls(*read(text, format, _read_zone))

    def timestamp(self):
        return (self._key()[1] - _EPOCH * _DAY) / _SECOND

    def astimezone(self, tz=None):
        tz = tz or timezone(_span(0), "UTC")
        return tz.fromutc(self._at(self._key()[1], tz))

    def date(self):
        return date._of(*self._parts[:3])

    def time(self):
        return time._of(*self._parts[3:7], None)

    def timetz(self):
        return time._of(*self._parts[3:])

    def isoformat(self, sep="T", timespec="auto"):
        return date.isoformat(self) + sep + super().isoformat(timespec)

    def __str__(self):
        return self.isoformat(" ")

    def __add__(self, other):
        return self._at(self._local() + other._micros, self.tzinfo) if isinstance(other, timedelta) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other):
        if isinstance(other, timedelta):
            return self + -other
        if not isinstance(other, datetime):
            return NotImplemented
        if self.tzinfo is other.tzinfo:
            return _span(self._local() - other._local())
        (aware, mine), (other_aware, theirs) = self._key(), other._key()
        if aware != other_aware:
            raise TypeError("can't subtract offset-naive and offset-aware datetimes")
        return _span(mine - theirs)


UTC = timezone.utc = timezone._of(_span(0))
timedelta.min, timedelta.max = _span(-999999999 * _DAY), _span(10**9 * _DAY - 1)
date.min, date.max = date._of(1, 1, 1), date._of(9999, 12, 31)
time.min, time.max = time._of(0, 0, 0, 0, None), time._of(23, 59, 59, 999999, None)
datetime.min, datetime.max = datetime._of(*date.min._parts, *time.min._parts), datetime._of(*date.max._parts, *time.max._parts)
date.resolution = _span(_DAY)
timedelta.resolution = time.resolution = datetime.resolution = _span(1)
