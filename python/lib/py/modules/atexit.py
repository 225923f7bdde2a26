"""Functions to call when the program ends, after its threads."""
_calls = []


def register(func, /, *args, **kwargs):
    if not callable(func):
        raise TypeError("the first argument must be callable")
    _calls.append((func, args, kwargs))
    return func


def unregister(func, /):
    _calls[:] = [call for call in _calls if call[0] != func]


def _run_exitfuncs():
    calls = _calls[::-1]
    _calls.clear()
    for func, args, kwargs in calls:
        try:
            func(*args, **kwargs)
        except BaseException:
            import sys
            import traceback
            sys.stderr.write(f"Exception ignored in atexit callback {func!r}:\n{traceback.format_exc()}")
