def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


s = {3, 1, 2}
s.add(4)
s.discard(9)
s.remove(1)
s.update([5], (6,))
print(sorted(s), len(s), 2 in s, set(), {1}, sorted(s | {0}), sorted(s & {2, 9}), sorted(s - {2}), sorted(s ^ {2, 9}), s.copy() == s)
print(s.issubset(range(9)), s.issuperset([2]), s.isdisjoint([0]), {1} < {1, 2}, {1} <= {1}, {1} > {1}, {1} == frozenset([1]), {1} != [1])
print(sorted(s.union([7], [8])), sorted(s.intersection([2, 3], [3])), sorted(s.difference([2], [3])), sorted(s.symmetric_difference([2, 0])))
alias = s
s |= {9}
s &= {2, 3, 9}
s -= {2}
s ^= {3, 4}
s.intersection_update([4, 5])
s.symmetric_difference_update([5])
s.difference_update([4])
print(alias, s.pop(), s, {1} in {frozenset([1])})
attempt(lambda: s.pop())
attempt(lambda: s.remove(1))
attempt(lambda: s.add([]))
attempt(lambda: s | [1])
attempt(lambda: hash(s))
attempt(lambda: s[0])
attempt(lambda: set(1))
attempt(lambda: s < [1])
s = {1, 2}
attempt(lambda: [s.add(n + 10) for n in s])
