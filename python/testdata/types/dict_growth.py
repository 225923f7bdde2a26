d = {}
for n in range(5000):
    d[n * 64] = n
    d[str(n)] = n
    if n % 3 == 0:
        del d[n // 2 * 64 if n // 2 * 64 in d else n * 64]
print(len(d), sum(d.values()), list(d)[:8], list(d)[-8:])
while len(d) > 3:
    d.popitem()
print(d)
for n in range(3000):
    d[n, n] = n
    del d[next(iter(d))]
print(d)
