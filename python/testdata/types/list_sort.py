def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


words = "the quick brown Fox jumps over a lazy Dog".split()
print(sorted(words), sorted(words, key=str.lower), sorted(words, key=len), sorted(words, key=len, reverse=True))
print(sorted([2.5, 1, True, -(2**70)]), sorted({3: 1, 1: 2}), sorted([(1, "b"), (1, "a"), (0, "z")]), sorted("bca"))
numbers = [n * 7919 % 1009 for n in range(300)]
print(numbers.sort(key=lambda n: n % 10), numbers)
short = [3, 2, 1]
short.sort(key=lambda n: print("the list seems to be", short) or n)
attempt(lambda: short.sort(key=lambda n: short.append(n) or n))
attempt(lambda: short)
attempt(lambda: sorted([1, "a"]))
attempt(lambda: sorted([None, 1]))
attempt(lambda: sorted(1))
attempt(lambda: sorted())
attempt(lambda: sorted([1, 0], key=lambda n: 1 // n))
attempt(lambda: sorted([1, 2, "a", 3]))
attempt(lambda: sorted([3, None, 1]))
