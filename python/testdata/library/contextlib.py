import contextlib
import io


@contextlib.contextmanager
def section(name):
    print("enter", name)
    try:
        yield name * 2
    except KeyError:
        print("swallowed")
    finally:
        print("leave", name)


@section("decorator")
def greet():
    print("hello")


greet()
greet()
with section("a") as a, section("b"):
    print(a)
    raise KeyError
with contextlib.suppress(OSError, IndexError):
    [][0]
with contextlib.redirect_stdout(io.StringIO()) as captured, contextlib.nullcontext(5) as five:
    print("hidden", five)
print(repr(captured.getvalue()))
with contextlib.closing(io.StringIO()) as file:
    pass
print(file.closed)
with section("last"):
    raise ValueError("passes through")
