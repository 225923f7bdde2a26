from collections import Counter


c = Counter("mississippi")
print(c, c["z"], c.most_common(2), c.total(), sorted(c.elements()), Counter(), Counter(a=1), Counter({"a": 2}))
c.update("ms")
c.subtract({"p": 5})
del c["absent"]
other = Counter(i=1, z=2)
print(c, c + other, c - other, c & other, c | other, +c, -c, Counter(a=1) == Counter(a=1, b=0), Counter(a=1) < Counter(a=2), c >= other)
c += other
print(c, c.copy())
