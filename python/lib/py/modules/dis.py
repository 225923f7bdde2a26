"""Lists a function's instructions, as the page does."""
import _library


def dis(x=None, *, file=None, **others):
    _library.refuse_any(others)
    function = getattr(x, "__func__", x)
    if type(function).__name__ != "function":
        _library.refuse(f"dis.dis({type(x).__name__})")
    previous = None
    for line, name, argument in _library.instructions(function):
        if previous not in (None, line):
            print(file=file)
        print(f"{line if line != previous else '':>3}           {name:<26} {argument and f'({argument})'}".rstrip(), file=file)
        previous = line
