import random


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


random.seed(1)
print(random.random(), random.randint(1, 100), random.randrange(10), random.randrange(0, 100, 5), random.uniform(1, 2), random.getrandbits(100))
deck = list(range(20))
random.shuffle(deck)
print(deck, random.choice("abc"), random.sample(deck, 5), random.sample(range(10**6), 8), random.sample("ab", 3, counts=[2, 2]), random.randbytes(5))
print(random.choices("abc", k=5), random.choices("abc", [5, 1, 1], k=5), random.choices("abc", cum_weights=[1, 2, 9]), random.randrange(9, 0, -2))
for seed in (0, -5, 2**80, "text", b"data", 1.5):
    print(random.Random(seed).random())
state = random.getstate()
first = random.random()
random.setstate(state)
print(first == random.random())
attempt(lambda: random.choice([]))
attempt(lambda: random.randint(2, 1))
attempt(lambda: random.randrange(0))
attempt(lambda: random.sample([1], 2))
attempt(lambda: random.sample({1}, 1))
attempt(lambda: random.randint(1.5, 2))
attempt(lambda: random.seed([]))
attempt(lambda: random.getrandbits(-1))
