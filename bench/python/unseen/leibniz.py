total = 0.0
sign = 1
for k in range(1200000):
    total += sign / (2.0 * k + 1)
    sign = -sign
print(round(4 * total, 4))
