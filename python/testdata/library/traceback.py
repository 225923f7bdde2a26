import sys
import traceback


def inner():
    raise ValueError("inner")


def outer():
    try:
        inner()
    except ValueError as error:
        raise RuntimeError("outer") from error


def where():
    return [(frame.name, frame.lineno) for frame in traceback.extract_stack()]


try:
    outer()
except RuntimeError as error:
    traceback.print_exc()
    print([(frame.name, frame.lineno, frame.line) for frame in traceback.extract_tb(error.__traceback__)])
    error.add_note("a note")
    print(traceback.format_exception_only(error), traceback.format_exc(limit=0, chain=False))
    traceback.print_exception(*sys.exc_info(), limit=1)
print(where(), traceback.format_exc())
