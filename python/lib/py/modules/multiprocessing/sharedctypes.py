"""Numbers and arrays in memory that processes share."""

import _library
from _multiprocessing import Memory, single

from .synchronize import RLock, _Inherited

_BITS = {"b": 8, "h": 16, "i": 32, "l": 64, "q": 64}
_CODES = {
    "c_bool": "?", "c_char": "c", "c_wchar": "u", "c_float": "f", "c_double": "d", "c_byte": "b", "c_ubyte": "B", "c_short": "h",
    "c_ushort": "H", "c_int": "i", "c_uint": "I", "c_long": "l", "c_ulong": "L", "c_longlong": "q", "c_ulonglong": "Q",
    "c_int8": "b", "c_uint8": "B", "c_int16": "h", "c_uint16": "H", "c_int32": "i", "c_uint32": "I", "c_int64": "q", "c_uint64": "Q",
}


def _code_of(kind):
    code = kind if isinstance(kind, str) else _CODES.get(repr(kind).strip("<>'").rpartition(".")[2].split()[0])
    if code is None:
        _library.refuse(f"shared memory of {kind!r}")
    if code not in _CODES.values():
        raise TypeError("this type has no size")
    return code


def _stored(code, value):
    """Returns a value as C would keep it."""
    if code in "fd":
        if not isinstance(value, (int, float)):
            raise TypeError(f"must be real number, not {type(value).__name__}")
        return single(value) if code == "f" else float(value)
    if code == "?":
        return int(bool(value))
    if code in "cu":
        return value if code == "c" and isinstance(value, int) else ord(value)
    size = 1 << _BITS[code.lower()]
    half = size // 2 if code.islower() else 0
    return (range(value).stop + half) % size - half if abs(value) < 1 << 62 else (value + half) % size - half


def _loaded(code, number):
    if code in "fd":
        return float(number)
    return bool(number) if code == "?" else bytes([number]) if code == "c" else chr(number) if code == "u" else number


class _Value(_Inherited):
    def __init__(self, code, *first):
        self._code, self._memory = code, Memory(1)
        if first:
            (self.value,) = first

    def __repr__(self):
        return f"{next(name for name, code in _CODES.items() if code == self._code)}({self.value!r})"

    @property
    def value(self):
        return _loaded(self._code, self._memory[0])

    @value.setter
    def value(self, value):
        self._memory[0] = _stored(self._code, value)


class _Array(_Inherited):
    def __init__(self, code, first):
        self._code, self._length = code, first if isinstance(first, int) else len(first)
        self._memory = Memory(self._length)
        if not isinstance(first, int):
            self[:] = first

    def __len__(self):
        return self._length

    def __getitem__(self, index):
        if not isinstance(index, slice):
            return _loaded(self._code, self._memory[index + self._length * (index < 0)])
        items = [self[i] for i in range(self._length)[index]]
        return b"".join(items) if self._code == "c" else "".join(items) if self._code == "u" else items

    def __setitem__(self, index, value):
        if not isinstance(index, slice):
            self._memory[index + self._length * (index < 0)] = _stored(self._code, value)
            return
        places = range(self._length)[index]
        if len(places) != len(value):
            raise ValueError("Can only assign sequence of same size")
        for place, item in zip(places, value):
            self[place] = item


class _Text(_Array):
    @property
    def raw(self):
        return self[:]

    @property
    def value(self):
        return self[:].partition(b"\0" if self._code == "c" else "\0")[0]

    @value.setter
    def value(self, text):
        if len(text) > self._length:
            raise ValueError("byte string too long" if self._code == "c" else "string too long")
        self[: len(text)] = text
        if len(text) < self._length:
            self._memory[len(text)] = 0


class Synchronized(_Inherited):
    """Takes its lock for each read and each write, which is not enough for +=."""

    def __init__(self, raw, lock):
        self._obj, self._lock = raw, lock
        self.acquire, self.release = lock.acquire, lock.release

    def __repr__(self):
        return f"<{type(self).__name__} wrapper for {self._obj!r}>"

    def __enter__(self):
        return self._lock.__enter__()

    def __exit__(self, *exception):
        return self._lock.__exit__(*exception)

    def get_obj(self):
        return self._obj

    def get_lock(self):
        return self._lock

    @property
    def value(self):
        with self._lock:
            return self._obj.value

    @value.setter
    def value(self, value):
        with self._lock:
            self._obj.value = value


class SynchronizedArray(Synchronized):
    def __len__(self):
        return len(self._obj)

    def __getitem__(self, index):
        with self._lock:
            return self._obj[index]

    def __setitem__(self, index, value):
        with self._lock:
            self._obj[index] = value


def _guarded(wrapper, raw, lock):
    if lock is False:
        return raw
    return wrapper(raw, RLock() if lock in (True, None) else lock)


def RawValue(typecode_or_type, *args):
    return _Value(_code_of(typecode_or_type), *args)


def RawArray(typecode_or_type, size_or_initializer):
    code = _code_of(typecode_or_type)
    return (_Text if code in "cu" else _Array)(code, size_or_initializer)


def Value(typecode_or_type, *args, lock=True, ctx=None):
    return _guarded(Synchronized, RawValue(typecode_or_type, *args), lock)


def Array(typecode_or_type, size_or_initializer, *, lock=True, ctx=None):
    return _guarded(SynchronizedArray, RawArray(typecode_or_type, size_or_initializer), lock)
