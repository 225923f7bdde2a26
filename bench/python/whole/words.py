text = "It was a dark night; the Threads, one by one, were waiting. Who held the lock? Nobody knew, and the night was long.\n" * 400


def frequent(text):
    counts = {}
    for line in text.splitlines():
        for word in line.split():
            word = word.strip(".,;?").lower()
            if word in counts:
                counts[word] += 1
            else:
                counts[word] = 1
    best = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))[:3]
    return ", ".join("{}: {}".format(word, count) for word, count in best)


for _ in range(120):
    result = frequent(text)
print(result)
