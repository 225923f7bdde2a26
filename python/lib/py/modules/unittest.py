"""Test cases of the program itself, and the text that main prints for them."""
import operator
import sys
import time
import traceback

import _library


def _assertion(test, text):
    def check(self, first, second, msg=None):
        self._check(test(first, second), msg, text, first, second)

    return check


class _Raises:
    def __init__(self, case, expected, msg):
        self._case, self._expected, self._msg = case, expected, msg

    def __enter__(self):
        return self

    def __exit__(self, kind, error, _):
        self._case._check(kind, self._msg, getattr(self._expected, "__name__", str(self._expected)) + " not raised")
        self.exception = error
        return issubclass(kind, self._expected)


class TestCase:
    failureException = AssertionError

    def __init__(self, methodName="runTest"):
        self._testMethodName = methodName

    def id(self):
        return f"{type(self).__module__}.{type(self).__qualname__}.{self._testMethodName}"

    def __str__(self):
        return f"{self._testMethodName} ({self.id()})"

    def setUp(self):
        pass

    tearDown = setUp
    setUpClass = tearDownClass = classmethod(setUp)

    def fail(self, msg=None):
        raise self.failureException(msg)

    def _check(self, holds, msg, text, *values):
        if not holds:
            self.fail(text.format(*map(repr, values)) + ("" if msg is None else f" : {msg}"))

    def assertTrue(self, expr, msg=None):
        self._check(expr, msg, "{} is not true", expr)

    def assertFalse(self, expr, msg=None):
        self._check(not expr, msg, "{} is not false", expr)

    def assertIsNone(self, obj, msg=None):
        self._check(obj is None, msg, "{} is not None", obj)

    def assertIsNotNone(self, obj, msg=None):
        self._check(obj is not None, msg, "unexpectedly None")

    def assertRaises(self, expected_exception, *args, **kwargs):
        if not args:
            return _Raises(self, expected_exception, kwargs.get("msg"))
        with _Raises(self, expected_exception, None):
            args[0](*args[1:], **kwargs)

    assertEqual = _assertion(operator.eq, "{} != {}")
    assertNotEqual = _assertion(operator.ne, "{} == {}")
    assertLess = _assertion(operator.lt, "{} not less than {}")
    assertLessEqual = _assertion(operator.le, "{} not less than or equal to {}")
    assertGreater = _assertion(operator.gt, "{} not greater than {}")
    assertGreaterEqual = _assertion(operator.ge, "{} not greater than or equal to {}")
    assertIs = _assertion(lambda a, b: a is b, "{} is not {}")
    assertIsNot = _assertion(lambda a, b: a is not b, "unexpectedly identical: {}")
    assertIn = _assertion(lambda a, b: a in b, "{} not found in {}")
    assertNotIn = _assertion(lambda a, b: a not in b, "{} unexpectedly found in {}")
    assertIsInstance = _assertion(isinstance, "{} is not an instance of {}")


def _passes(step, title, problems):
    try:
        step()
    except Exception as error:
        kind = "FAIL" if isinstance(error, AssertionError) else "ERROR"
        problems.append((kind, title, traceback.format_exc()))
        sys.stderr.write(kind[0])
        return False
    return True


def _run(case, problems):
    if _passes(case.setUp, case, problems):
        passed = _passes(getattr(case, case._testMethodName), case, problems)
        if _passes(case.tearDown, case, problems) and passed:
            sys.stderr.write(".")


def main(*, exit=True, **others):
    _library.refuse_any(others)
    start, count, problems = time.perf_counter(), 0, []
    for _, cls in sorted(vars(sys.modules["__main__"]).items()):
        if not isinstance(cls, type) or not issubclass(cls, TestCase):
            continue
        names = [name for name in dir(cls) if name.startswith("test") and callable(getattr(cls, name))]
        if names and _passes(cls.setUpClass, f"setUpClass (__main__.{cls.__qualname__})", problems):
            for name in names:
                _run(cls(name), problems)
            count += len(names)
            _passes(cls.tearDownClass, f"tearDownClass (__main__.{cls.__qualname__})", problems)
    print(file=sys.stderr)
    for kind, title, text in sorted(problems, key=operator.itemgetter(0)):
        print("=" * 70, f"{kind}: {title}", "-" * 70, text, sep="\n", file=sys.stderr)
    kinds = [kind for kind, _, _ in problems]
    counts = ", ".join(f"{name}={kinds.count(kind)}" for kind, name in (("FAIL", "failures"), ("ERROR", "errors")) if kind in kinds)
    outcome, status = (f"FAILED ({counts})", 1) if problems else ("OK", 0) if count else ("NO TESTS RAN", 5)
    print("-" * 70, f"Ran {count} test{'s' * (count != 1)} in {time.perf_counter() - start:.3f}s", "", outcome, sep="\n", file=sys.stderr)
    if exit:
        sys.exit(status)
