counter = 0


def increment(n):
    global counter
    for _ in range(n):
        counter += 1


def average(values, rounds):
    total = 0.0
    for _ in range(rounds):
        for value in values:
            if value > 0.5:
                total += value * 0.5
    return total / rounds


increment(5000000)
print(counter, average([i / 1000.0 for i in range(1000)], 6000))
