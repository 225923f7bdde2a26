class Meters(float):
    def __repr__(self):
        return f"{float(self)} m"


class Count(int):
    def __add__(self, other):
        return Count(int(self) + other + 100)


class Name(str):
    def shout(self):
        return self.upper() + "!"


print(Meters(2), Meters(2) * 2, f"{Meters(2):.2f} {Meters(2)}", Count("5") + 1, 1 + Count(5), Count(2) * 2, "abc"[Count(1)], type(-Count(1)))
print(Name("a").shout(), type(Name("a") + "b"), {Name("a"): 1}["a"], {1: 2}[Count(1)], "-".join([Name("a")]), type(str(Name("a"))), Name(5))
print(list(range(Count(2))), "%d" % Count(3), Count(2**70) > 1, sum([Count(1), Count(2)]), type(int(Count(1))), round(Meters(2.5)))
