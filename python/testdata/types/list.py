def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


a = [3, 1, 2]
a.append(4)
a.extend((5, 6))
a.insert(0, 0)
a.insert(-1, 9)
a.insert(100, 7)
print(a, a.pop(), a.pop(0), a.pop(-2), a.index(2), a.count(1), a.copy(), len(a), 4 in a)
a.remove(1)
a.reverse()
a += "ab"
a *= 2
a.extend(a)
print(a, [1] + [2], [0] * 3, 2 * [[]], list(), list("ab"), a.index(3, 5), [1, 2] < [1, 3], [1] < [1, 0], [1] == [1.0], [1] != (1,))
a.clear()
a.append(a)
print(a)
attempt(lambda: [].pop())
attempt(lambda: [1].pop(2))
attempt(lambda: [1].index(5))
attempt(lambda: [1].remove(5))
attempt(lambda: [1][1])
attempt(lambda: [1][None])
attempt(lambda: [1] + (2,))
attempt(lambda: [1] * None)
attempt(lambda: hash([]))
attempt(lambda: list(1))
attempt(lambda: list(1, 2))
attempt(lambda: [].append())
attempt(lambda: [].insert(1))
attempt(lambda: [1] < ["a"])
attempt(lambda: [].__setitem__(0, 1))
attempt(lambda: [].__delitem__(0))
attempt(lambda: [].push)
