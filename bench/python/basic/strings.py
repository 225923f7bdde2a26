def shout(n):
    size = 0
    for i in range(n):
        line = f"worker {i} is done"
        words = line.split()
        line = "-".join(words).upper() + "!"
        if line.startswith("WORKER") and "7" in line:
            size += len(line[2:9])
    return size


def vowels(text):
    kept = ""
    for c in text:
        if c == "e" or c in "aiou":
            kept += c
    return len(kept)


print(shout(500000), vowels("the quick brown fox jumps over the lazy dog " * 80000))
