"""Reads a date by a format, in the C locale."""

import re

from _library import refuse

_MONTHS = "january february march april may june july august september october november december".split()
_DAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_TWELVE = "1[0-2]|0?[1-9]"
_CODES = {
    "Y": r"\d{4}", "y": r"\d\d", "m": _TWELVE, "d": r"3[01]|[12]\d|[0 ]?[1-9]",
    "H": r"2[0-3]|[01]?\d", "I": _TWELVE, "M": r"[0-5]?\d", "S": r"6[01]|[0-5]?\d", "f": r"\d{1,6}", "p": "am|pm",
    "B": "|".join(_MONTHS), "b": "|".join(name[:3] for name in _MONTHS),
    "A": "|".join(_DAYS), "a": "|".join(name[:3] for name in _DAYS),
    "z": r"[+-]\d\d(?::?[0-5]\d){1,2}|(?-i:Z)", "Z": "utc|gmt",
}


def _translate(found):
    code = found[1]
    if code is None:
        return r"\s+" if found[0].isspace() else re.escape(found[0])
    if code == "%":
        return "%"
    if code not in _CODES:
        refuse(f"strptime(…, '%{code}')")
    return f"(?P<{code}>{_CODES[code]})"


def read(text, format, read_zone):
    """Returns the arguments of datetime."""
    found = re.match(re.sub(r"%(.)|\s+|.", _translate, format), text, re.IGNORECASE)
    if not found:
        raise ValueError(f"time data {text!r} does not match format {format!r}")
    if found.end() < len(text):
        raise ValueError(f"unconverted data remains: {text[found.end():]}")
    parts = found.groupdict()
    year, month, day, hour, minute, second = [int(parts.get(code, default)) for code, default in zip("YmdHMS", (1900, 1, 1, 0, 0, 0))]
    if "y" in parts:
        year = 1969 + (int(parts["y"]) - 69) % 100
    if name := parts.get("b") or parts.get("B"):
        month = [known[:3] for known in _MONTHS].index(name[:3].lower()) + 1
    if "I" in parts:
        hour = int(parts["I"]) % 12 + 12 * (parts.get("p", "").lower() == "pm")
    zone = read_zone(parts["z"]) if "z" in parts else None
    return year, month, day, hour, minute, second, int(parts.get("f", "").ljust(6, "0")), zone
