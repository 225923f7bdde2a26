def best(weights, values, capacity):
    table = [[0] * (capacity + 1) for _ in range(len(weights) + 1)]
    for i in range(1, len(weights) + 1):
        for room in range(capacity + 1):
            if weights[i - 1] <= room:
                table[i][room] = max(table[i - 1][room], table[i - 1][room - weights[i - 1]] + values[i - 1])
            else:
                table[i][room] = table[i - 1][room]
    return table[-1][-1]


print(best([i * 13 % 47 + 1 for i in range(400)], [i * 29 % 101 for i in range(400)], 2500))
