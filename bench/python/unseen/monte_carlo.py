import random


def estimate(samples):
    inside = 0
    for _ in range(samples):
        x, y = random.random(), random.random()
        if x ** 2 + y ** 2 <= 1.0:
            inside += 1
    return 4.0 * inside / samples


random.seed(3)
print(round(estimate(700000), 2))
