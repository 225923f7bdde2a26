import itertools

CITIES = [(i * 37 % 11, i * 53 % 13) for i in range(9)]


def length(tour):
    total = 0
    for (x1, y1), (x2, y2) in zip(tour, tour[1:]):
        total += abs(x1 - x2) + abs(y1 - y2)
    return total


print(min(length(tour) for tour in itertools.islice(itertools.permutations(CITIES), 200000)))
