class Squares:
    def __len__(self):
        return 4

    def __getitem__(self, i):
        if i >= 4:
            raise IndexError(i)
        return i * i


class Countdown:
    def __init__(self, n):
        self.n = n

    def __iter__(self):
        return self

    def __next__(self):
        self.n -= 1
        if self.n < 0:
            raise StopIteration
        return self.n

    def __contains__(self, item):
        return "yes"


class Record:
    def keys(self):
        return "ab"

    def __getitem__(self, key):
        return key * 2


print(list(Squares()), 9 in Squares(), list(reversed(Squares())), bool(Squares()), sorted(Countdown(3)), 7 in Countdown(0), dict(Record()), {**Record()})
