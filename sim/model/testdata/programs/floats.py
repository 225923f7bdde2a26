# Sums that a fused multiply and add, or another processor's library, would change.
import math
import random
import threading


def orbit(seed):
    generator = random.Random(seed)
    x, y, total = 0.1, 0.7, 0.0
    for _ in range(3000):
        x, y = 1.0 - 1.4 * x * x + 0.3 * y, x
        total = total * 0.999 + math.sin(x) * math.exp(y) + math.log(3.0 + x) ** 1.5 + math.hypot(x, generator.random())
    print(repr(x), repr(total), round(total, 3), f"{total:.12e}")


for seed in 1, 2:
    threading.Thread(target=orbit, args=(seed,)).start()
