def fib(n):
    if n < 2:
        return n
    return fib(n - 1) + fib(n - 2)


def scale(x, by=2):
    return x * by


def apply(n):
    total = 0
    for i in range(n):
        total += scale(i) - scale(i, by=1)
    return total


print(fib(32), apply(1500000))
