class Overdrawn(Exception):
    def __init__(self, amount):
        super().__init__(f"short by {amount}")
        self.amount = amount


def flow(n):
    log = []
    for i in range(3):
        try:
            try:
                if n == 0:
                    continue
                if n == 1:
                    break
                if n == 2:
                    return log
                if n == 3:
                    raise Overdrawn(i)
                if n == 4:
                    {}[i]
            except KeyError as error:
                log.append(repr(error))
                raise
            else:
                log.append("else")
            finally:
                log.append("finally")
        except (Overdrawn, LookupError) as error:
            log.append(str(error))
    return log


for n in range(6):
    print(flow(n))

try:
    try:
        1 / 0
    except ZeroDivisionError as error:
        try:
            raise ValueError("a", 1) from error
        except ValueError:
            [][0]
except IndexError as error:
    print(repr(error.__context__), type(error.__context__.__cause__), error.__cause__, error.__traceback__.tb_lineno)


class Manager:
    def __init__(self, swallow):
        self.swallow = swallow

    def __enter__(self):
        return self.swallow

    def __exit__(self, kind, value, traceback):
        print("exit", kind, value, traceback is None)
        return self.swallow


def managed():
    with Manager(True) as a, Manager(False) as b:
        raise KeyError((a, b))
    with Manager(False):
        return "returned"


print(managed())
print(repr(OSError(2, "gone", "f")), OSError(2, "gone", "f"), SystemExit(3).code, StopIteration(4).value, KeyError(""), Exception())


def fail(what):
    raise what


for what in (3, int, KeyError):
    try:
        fail(what)
    except Exception as error:
        print(repr(error))
try:
    assert 1 > 2, "no"
except AssertionError as error:
    error.add_note("noted")
    print(error.args, error.__notes__)

try:
    try:
        raise ExceptionGroup("all", [ValueError(1), ExceptionGroup("some", [KeyError(2), ValueError(3)]), TypeError(4)])
    except* ValueError as group:
        print(repr(group))
    except* KeyError:
        raise
except ExceptionGroup as group:
    print(repr(group), group, group.split(TypeError))
try:
    try:
        raise ValueError(1)
    except* ValueError as group:
        print(repr(group))
        raise KeyError(2)
except KeyError as error:
    print(repr(error))
