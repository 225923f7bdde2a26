import operator as op
import random


random.seed(1)


def number():
    edge = random.choice([0, 1 << 31, 1 << 53, 1 << 63, 1 << 64, random.getrandbits(random.randrange(130))])
    return random.choice([1, -1]) * edge + random.randint(-2, 2)


for _ in range(250):
    a, b, small = number(), number() or 1, random.randrange(70)
    print([f(a, b) for f in (op.add, op.sub, op.mul, op.truediv, divmod, op.and_, op.or_, op.xor, op.lt, op.eq)])
    print(a << small, a >> small, a ** (small % 5), pow(a, small, b), -a, ~a, hash(a), float(a), a < float(b), a == float(a), round(a, -small // 4))
