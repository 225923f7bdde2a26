"""The simulated clock. The time zone is UTC."""

import _time
from _record import Record as _Record
from _time import (
    mktime, monotonic, monotonic_ns, perf_counter, perf_counter_ns, process_time, process_time_ns, sleep, strftime,
    thread_time, thread_time_ns, time, time_ns,
)
from sys import version_info as _version

timezone = altzone = daylight = 0
tzname = ("UTC", "UTC")

if _version < (3, 8):
    clock = process_time


class struct_time(_Record):
    _title = "time.struct_time"
    _fields = ("tm_year", "tm_mon", "tm_mday", "tm_hour", "tm_min", "tm_sec", "tm_wday", "tm_yday", "tm_isdst")
    tm_zone, tm_gmtoff = "UTC", 0


def get_clock_info(name, /):
    import types

    if name not in ("time", "monotonic", "perf_counter", "process_time", "thread_time"):
        raise ValueError("unknown clock")
    is_wall = name == "time"
    return types.SimpleNamespace(adjustable=is_wall, implementation="simulated", monotonic=not is_wall, resolution=1e-9)


def gmtime(seconds=None, /):
    return struct_time(_time._fields(seconds))


localtime = gmtime


def asctime(*fields):
    return strftime("%c", *fields)


def ctime(seconds=None, /):
    return asctime(_time._fields(seconds))
