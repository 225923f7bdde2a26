def sieve(limit):
    prime = [True] * (limit + 1)
    p = 2
    while p * p <= limit:
        if prime[p]:
            for multiple in range(p * p, limit + 1, p):
                prime[multiple] = False
        p += 1
    return [n for n in range(2, limit + 1) if prime[n]]


print(sum(len(sieve(100000)) for _ in range(25)))
