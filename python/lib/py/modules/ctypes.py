"""A stand-in: no library is loaded, and each of its functions takes an assumed time."""
import _calls
import _standin


class _Function:
    def __init__(self, library, name, kind):
        self.__name__, self._name, self._kind = name, library + "." + name, kind

    def __call__(self, *args):
        for argument in args:
            if isinstance(argument, _standin.Callback):
                _calls.run(self._name, lambda: _standin.call_back(argument, self._name), default=self._kind + ".calling_back")
                break
        else:
            _calls.run(self._name, default=self._kind)
        return _standin.Unknown(self._name, True)


class CDLL:
    _kind = "ctypes.CDLL"

    def __init__(self, name, *_, **__):
        self._name, self._variable = name, _calls.assigned_name() or "lib"

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        function = self.__dict__[name] = _Function(self._variable, name, self._kind)
        return function


class PyDLL(CDLL):
    _kind = "ctypes.PyDLL"


class _Loader:
    def __init__(self, kind):
        self.LoadLibrary = kind


cdll, pydll = _Loader(CDLL), _Loader(PyDLL)


def CFUNCTYPE(result, *parameters, **_):
    class CFunctionType(_standin.Callback):
        count = len(parameters)

        def __init__(self, function):
            self._function = function

        def __call__(self, *args):
            try:
                return self._function(*args)
            except Exception:
                import traceback

                traceback.print_exc()  # C cannot take an exception

    return CFunctionType


PYFUNCTYPE = CFUNCTYPE


class _SimpleCData:
    """It keeps its value as it is, without C's overflow."""

    def __init__(self, value=0):
        self.value = value

    def __repr__(self):
        return f"{type(self).__name__}({self.value!r})"


for _name in """bool char wchar byte short int uint long ulong longlong ulonglong int8 int16 int32 int64 uint8 uint16 uint32
        uint64 size_t float double char_p wchar_p void_p""".split():
    globals()["c_" + _name] = type("c_" + _name, (_SimpleCData,), {})


def POINTER(kind):
    return c_void_p


def byref(value):
    value.value = _standin.Unknown("ctypes.byref")  # C may write to it
    return value


def create_string_buffer(init, size=None):
    return _standin.Unknown("ctypes.create_string_buffer")  # C may write to it
