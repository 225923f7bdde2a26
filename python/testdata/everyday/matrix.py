import random

random.seed(42)
size = 3
a = [[random.randint(1, 9) for _ in range(size)] for _ in range(size)]
b = [[round(random.uniform(-1, 1), 2) for _ in range(size)] for _ in range(size)]
product = [[sum(x * y for x, y in zip(row, column)) for column in zip(*b)] for row in a]
for row in product:
    print(" ".join(f"{value:7.2f}" for value in row))
shared = [[0] * 2] * 2
shared[0][0] += 1
print(a, shared)
