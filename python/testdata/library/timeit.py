import timeit

calls = []
print(timeit.timeit(lambda: calls.append(1), number=5) >= 0, len(calls))
print(len(timeit.repeat("calls.append(step)", setup="step = 2", repeat=3, number=2, globals=globals())), sum(calls))
timeit.Timer("for n in range(2):\n    calls.pop()", "from __main__ import calls").timeit(3)
print(calls)
clock = iter([10, 12.5])
print(timeit.timeit(timer=lambda: next(clock), number=1))
