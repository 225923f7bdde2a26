import random


random.seed(6)


def text(size):
    return "".join(random.choices("aabB é世\n,", k=random.randrange(size)))


for _ in range(300):
    s, part, limit = text(12), text(3), random.randint(-1, 2)
    span = [random.randint(-13, 13) for _ in range(random.randrange(3))]
    print([f(part, *span) for f in (s.find, s.rfind, s.count, s.startswith, s.endswith)], [s.strip(part), s.replace(part, "-", limit)])
    print(s.split(part or None, limit), s.rsplit(part or None, limit), s.splitlines(), [s.title(), s.center(limit + 9, "*")], s < part)
    data, piece = s.encode(), part.encode()
    print(data.rfind(piece, *span), data.split(piece or None, limit), data.replace(piece, b"-", limit), data.strip(piece), data.swapcase())
