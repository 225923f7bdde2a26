x = "kept"
print([x * y for x in range(3) for y in range(x) if y], {k: v for k, v in zip("ab", (1, 2))}, sorted({n % 3 for n in range(9)}), x)
print([[row[i] for row in ((1, 2), (3, 4))] for i in range(2)], sum(n for n in range(5) if n % 2 if n > 1))
source = [1, 2]
lazy = (n * scale for n in source)
source, scale = [], 10
print(list(lazy), list(lazy))
