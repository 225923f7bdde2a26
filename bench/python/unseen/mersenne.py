def is_mersenne_prime(p):
    m, s = 2 ** p - 1, 4
    for _ in range(p - 2):
        s = (s * s - 2) % m
    return s == 0


print([p for p in range(3, 800, 2) if is_mersenne_prime(p)])
