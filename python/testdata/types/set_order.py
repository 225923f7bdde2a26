# Programs print sets of small integers, and expect to see what CPython shows.


print({3, 1, 2}, set(range(10, 0, -1)), {n * n % 7 for n in range(20)}, {5, 4} | {1}, frozenset([2, 1]), list({2, 0, 1}), {2, 1}.pop())
