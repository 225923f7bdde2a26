import random
import re


random.seed(8)


def pattern(depth):
    if depth == 0:
        return random.choice(["a", "b", ".", "[ab]", "[^a]", r"\w", r"\s", "ab"]) + random.choice(["", "", "*", "+", "?", "*?", "{1,2}"])
    shape = random.choice(["{}{}", "{}{}", "{}|{}", "({}){}", "({}|{})", "(?:{}{})+", "({})?{}", "(?={}){}", "(?!{}){}", r"\b{}{}$", "(?>{}){}"])
    return shape.format(pattern(depth - 1), pattern(random.randrange(depth)))


for _ in range(400):
    source, text = pattern(random.randint(1, 3)), "".join(random.choices("aab c", k=random.randrange(9)))
    print(source, [text], re.search(source, text), re.findall(source, text), [re.sub(source, "-", text)], re.split(source, text))
