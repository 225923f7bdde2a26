import math
import random


random.seed(2)


def number():
    return random.choice([random.uniform(-9, 9), random.randint(-99, 99) / 8, math.ldexp(random.random() - 0.5, random.randint(-1070, 1000))])


for _ in range(300):
    a, b = number(), number() or 1.0
    print(a + b, a - b, a * b, a / b, a // b, a % b, a * b + a, hash(a), round(a, random.randint(-3, 9)), a.hex(), float(repr(a)) == a)
    print(int(a) % 1000, round(a) % 1000, math.fmod(a, b), math.frexp(a), math.sqrt(abs(a)), sum([a, b, 0.1]), math.fsum([a, b, 0.1, -a]))
