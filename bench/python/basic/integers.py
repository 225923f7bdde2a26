def squares(n):
    total = 0
    for i in range(n):
        if i % 3 != 1:
            total += i * i
    return total


print(sum(squares(1000000) for _ in range(6)))
