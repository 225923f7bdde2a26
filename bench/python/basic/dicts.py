def tally(words, rounds):
    counts = {}
    for _ in range(rounds):
        for word in words:
            counts[word] = counts.get(word, 0) + 1
    return counts


def squares(n):
    table = {}
    for i in range(n):
        table[i] = i * i
    found = 0
    for i in range(2 * n):
        if i in table:
            found += table[i] % 7
    for key, value in table.items():
        found += key < value
    return found


print(len(tally(["word%d" % (i % 500) for i in range(5000)], 600)), sum(squares(10000) for _ in range(100)))
