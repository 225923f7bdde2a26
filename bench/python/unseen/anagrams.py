from collections import defaultdict

LETTERS = "etaoinshrd"


def groups(words):
    by_letters = defaultdict(list)
    for word in words:
        by_letters["".join(sorted(word))].append(word)
    return by_letters


words = ["".join(LETTERS[int(d)] for d in str(n * 37)) for n in range(10000)]
print(sum(len(groups(words)) for _ in range(25)))
