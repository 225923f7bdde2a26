import heapq
import math
import random
from collections import Counter, defaultdict

random.seed(1)


def report(n):
    pupils = [{"name": "p" + str(i), "form": i % 9, "marks": [random.randint(0, 100) for _ in range(4)]} for i in range(n)]
    forms, best = defaultdict(list), []
    for pupil in pupils:
        mean = sum(pupil["marks"]) / len(pupil["marks"])
        spread = math.sqrt(sum((mark - mean) ** 2 for mark in pupil["marks"]))
        forms[pupil["form"]].append((round(mean), abs(spread - 20), pupil["name"]))
        heapq.heappush(best, (mean, pupil["name"]))
        if len(best) > 10:
            heapq.heappop(best)
    letters = Counter("".join(sorted(pupil["name"])) for pupil in pupils)
    return len(letters), [max(form)[2] for form in forms.values() if form], isinstance(best[0][0], float)


for _ in range(25):
    result = report(1500)
print(result)
