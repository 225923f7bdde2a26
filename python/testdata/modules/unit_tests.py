import contextlib
import io
import unittest


class Sums(unittest.TestCase):
    def setUp(self):
        self.items = [1, 2]

    def tearDown(self):
        print("after", self)

    def test_passes(self):
        self.assertIn(2, self.items)
        with self.assertRaises(IndexError):
            self.items[2]

    def test_fails(self):
        self.assertEqual(sum(self.items), 4, "an update was lost")

    def test_raises(self):
        raise KeyError("k")


report = io.StringIO()
try:
    with contextlib.redirect_stderr(report):
        unittest.main()
finally:
    for line in report.getvalue().splitlines():
        if not line.startswith(" "):
            print(line.partition(" in ")[0])
