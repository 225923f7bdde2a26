for n in range(2, 10):
    for d in range(2, n):
        if n % d == 0:
            break
    else:
        print(n, end=" ")
n = 0
while n < 5:
    n += 1
    if n % 2:
        continue
    print(n, end=" ")
else:
    print("done", d)
for i, (a, *b) in enumerate(["xyz", "w"]):
    print(i, a, b)
for i in range(3):
    i += 10
print(i)
