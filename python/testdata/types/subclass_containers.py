class Stack(list):
    def __init__(self, name, items=()):
        super().__init__(items)
        self.name = name

    def append(self, item):
        super().append(item * 2)


class Tally(dict):
    def __missing__(self, key):
        return key * 2

    def __setitem__(self, key, value):
        super().__setitem__(key.lower(), value)


class Pair(tuple):
    def __new__(cls, a, b):
        return super().__new__(cls, (a, b))


class Bag(set):
    pass


class Backwards(list):
    def __iter__(self):
        return reversed(self)


stack, tally = Stack("s", [1]), Tally(A=1)
stack.append(2)
stack += [5]
tally["B"] = 2
print(stack, stack.name, type(stack[:]), type(stack), stack == [1, 4, 5], tally, tally["x"], tally.get("x"), dict(tally), len(tally))
print(Pair(1, 2), Pair(1, 2) == (1, 2), {Pair(1, 2): 1}[1, 2], "%s %s" % Pair(1, 2), Bag([1]), Bag(), type(Bag([1]) | {2}), type(Tally.fromkeys("a")))
print(list(Backwards([1, 2])), tuple(Backwards([1, 2])), "".join(Backwards("ab")), [*Backwards([1, 2])], sum(stack), bool(Stack("e")))
