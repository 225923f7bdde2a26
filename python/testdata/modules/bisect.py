import bisect


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


a = [1, 2, 2, 4]
print(bisect.bisect(a, 2), bisect.bisect_left(a, 2), bisect.bisect_right(a, 9), bisect.bisect(a, 2, 0, 1), bisect.bisect_left(a, -4, key=lambda n: n - 6))
bisect.insort(a, 3)
bisect.insort_left(a, 2.0)
print(a, bisect.bisect(range(100), 41.5, hi=None))
attempt(lambda: bisect.bisect(a, 1, -1))
attempt(lambda: bisect.bisect(a, "a"))
