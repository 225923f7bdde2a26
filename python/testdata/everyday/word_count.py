import re
from collections import Counter, defaultdict
from functools import reduce

texts = ["The lock is held; the thread waits.", "A thread takes the lock, and the LOCK is held!"]
counts = reduce(lambda a, b: a + b, (Counter(re.findall(r"[a-z]+", text.lower())) for text in texts))
by_count = defaultdict(list)
for word, count in sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])):
    by_count[count].append(word)
for count, words in by_count.items():
    print(f"{count:>2} {'#' * count:<5}{', '.join(words)}")
print(counts.most_common(1), {word: len(word) for word in counts if word.startswith("t")})
