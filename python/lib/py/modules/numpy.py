"""A stand-in: each call takes an assumed time, whatever the size of its arrays."""
import _calls
import _standin


class ndarray(_standin.Unknown):
    def __getattr__(self, name):
        if name.startswith("__") and name != "__version__":
            raise AttributeError(name)
        # A method costs what the function of its name does.
        return ndarray(("numpy" if self._is_result else self._name) + "." + name)

    def __call__(self, *args, **options):
        _calls.run(self._name, default="numpy")
        return ndarray(self._name, True)

    def _another(self, *_):
        return ndarray(self._name, self._is_result)

    __getitem__ = _another


def _operator(name):
    return lambda *_: ndarray("numpy." + name)()


for _name in _standin.OPERATORS:
    _function = _operator({"sub": "subtract", "mul": "multiply", "truediv": "divide", "pow": "power"}.get(_name, _name))
    setattr(ndarray, "__" + _name + "__", _function)
    setattr(ndarray, "__r" + _name + "__", _function)

__getattr__ = ndarray("numpy").__getattr__
