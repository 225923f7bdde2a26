import math


def is_prime(n: int) -> bool:
    if n < 2 or n % 2 == 0:
        return n == 2
    return all(n % i for i in range(3, int(math.sqrt(n)) + 1, 2))


def sieve(limit):
    flags = [True] * (limit + 1)
    flags[:2] = False, False
    for i in range(2, math.isqrt(limit) + 1):
        if flags[i]:
            flags[i * i::i] = [False] * len(range(i * i, limit + 1, i))
    return [i for i, flag in enumerate(flags) if flag]


print(sieve(60), sieve(300) == list(filter(is_prime, range(301))))
print("%d is prime: %s" % (1000003, is_prime(1000003)))
