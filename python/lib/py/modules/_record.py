"""Tuples whose items have names, such as sys.version_info."""


class Record(tuple):
    _fields = ()

    def __getattr__(self, name):
        if name not in self._fields:
            raise AttributeError(f"'{self._title}' object has no attribute '{name}'")
        return self[self._fields.index(name)]

    def __repr__(self):
        return self._title + "(" + ", ".join([f"{name}={item!r}" for name, item in zip(self._fields, self)]) + ")"
