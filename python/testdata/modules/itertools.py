from itertools import *


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


print(list(islice(count(5, 2), 3)), list(islice(cycle("ab"), 5)), list(repeat(1, 2)), list(chain("ab", [1])), list(chain.from_iterable(["ab", "c"])))
print(list(accumulate([1, 2, 3])), list(accumulate([1, 2], max, initial=5)), list(compress("abc", [1, 0, 1])), list(starmap(pow, [(2, 3)])))
print(list(takewhile(bool, [1, 0, 1])), list(dropwhile(bool, [1, 0, 1])), list(filterfalse(None, [1, 0])), list(islice(range(20), 2, 12, 4)))
print(list(zip_longest("abc", [1], fillvalue=0)), list(pairwise("abc")), list(batched("abcde", 2)), next(count(0.5)), list(islice("abc", 1, None)))
print([(key, list(group)) for key, group in groupby("aabccc")], [key for key, _ in groupby(range(7), key=lambda n: n // 3)])
a, b = tee(iter(range(3)))
print(next(a), list(b), list(a), count(3), repeat(1, 2), repeat("a"), count(1, 2))
rest = iter(range(9))
print(list(islice(rest, 0, 5, 3)), next(rest))
attempt(lambda: islice("a", -1))
attempt(lambda: islice("a", 0, 1, 0))
attempt(lambda: batched("a", 0))
attempt(lambda: list(chain(1)))
attempt(lambda: count("a"))
attempt(lambda: list(batched("abc", 2, strict=True)))
