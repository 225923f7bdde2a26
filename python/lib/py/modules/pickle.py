"""Only the errors of pickling, which multiprocessing raises."""


class PickleError(Exception):
    __module__ = "_pickle"


class PicklingError(PickleError):
    __module__ = "_pickle"


class UnpicklingError(PickleError):
    __module__ = "_pickle"


def __getattr__(name):
    import _library

    if name.startswith("_"):
        _library.missing(__name__, name)
    _library.refuse("pickle." + name)
