def gcd(pair):
    a, b = pair
    for i in range(min(a, b), 0, -1):
        if a % i == 0 and b % i == 0:
            return i


print(list(map(gcd, [(1263309, 1265973), (1030677, 1814172), (1051645, 1229620)])))
