# The same few operations on operands of each kind, since the interpreter has a quick way for some kinds only.
def operate(x, y):
    results = [x + y, x - y, x * y, x < y, x == y, x in (y,)]
    if y:
        results.extend([x / y, x // y, x % y])
    if x < y:
        results.append("less")
    if x <= y:
        results.append("at most")
    if x != y:
        results.append("other")
    return results


numbers = [0, 3, -7, 2**40, 2**62, 0.0, 2.5, -0.125, True]
for x in numbers:
    for y in numbers:
        print(operate(x, y))


def grow(items, count):
    for i in range(count):
        items.append(len(items) + items[-1] % 7)
    return len(items), items[-1], items[-len(items)]


class Stack(list):
    def append(self, item):
        super().append(-item)


print(grow([1], 600), grow(Stack([1]), 20))


def scaler(factor, offset):
    def scale(x, extra=0):
        return x * factor + offset + extra

    return scale


def weigh(rows, scale):
    total = 0
    for first, second, third in rows:
        if first:
            total += scale(second, third) + scale(third)
    return total


rows = [("a", 1, 2), ("", 3, 4), ([], 5, 6), ([0], 7, 8), [0.5, 9, 10], (None, 0, 0), ({}, 1, 1)]
print(weigh(rows, scaler(2, 1)), weigh(rows, scaler(0.5, -1)))
for row in ((1, 2), (1, 2, 3, 4)):
    try:
        weigh([row], abs)
    except ValueError as error:
        print(str(error).split(" (")[0])
try:
    print([1, 2][-3])
except IndexError as error:
    print(error)
