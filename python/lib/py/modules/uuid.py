"""Identifiers. The random ones are the same on every run."""
import random

import _library

_source = random.Random()


class UUID:
    def __init__(self, hex=None, *, int=None, **others):
        _library.refuse_any(others)
        if hex is not None:
            digits = hex.removeprefix("urn:uuid:").strip("{}").replace("-", "")
            if len(digits) != 32:
                raise ValueError("badly formed hexadecimal UUID string")
            int = _parse(digits)
        self.int = int
        self.hex = f"{int:032x}"
        self.bytes = int.to_bytes(16, "big")
        self.version = int >> 76 & 15 if int >> 62 & 3 == 2 else None

    def __str__(self):
        return "-".join(self.hex[start:end] for start, end in ((0, 8), (8, 12), (12, 16), (16, 20), (20, 32)))

    def __repr__(self):
        return f"UUID('{self}')"

    def __int__(self):
        return self.int

    def __hash__(self):
        return hash(self.int)

    def __eq__(self, other):
        return self.int == other.int if isinstance(other, UUID) else NotImplemented

    def __lt__(self, other):
        return self.int < other.int if isinstance(other, UUID) else NotImplemented


def _parse(digits):
    return int(digits, 16)


def uuid4():
    return UUID(int=_source.getrandbits(128) & ~(15 << 76 | 3 << 62) | 4 << 76 | 2 << 62)
