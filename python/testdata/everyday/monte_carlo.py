import random


def hits(samples, seed):
    source = random.Random(seed)
    inside = 0
    for _ in range(samples):
        x, y = source.random(), source.random()
        if x ** 2 + y ** 2 <= 1.0:
            inside += 1
    return inside


print(4 * sum(hits(200, seed) for seed in range(4)) / 800)
