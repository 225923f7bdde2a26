def numbers(name):
    try:
        yield 1
        yield 2
    finally:
        print("closed", name)


def relay():
    for n in numbers("inner"):
        yield n


def first():
    for a in numbers("a"):
        for b in numbers("b"):
            if b:
                return a + b


def fails():
    for n in relay():
        raise KeyError(n)


for n in numbers("broken"):
    break
print(first())
try:
    fails()
except KeyError:
    print("caught")
for n in numbers("whole"):
    try:
        1 / 0
    except ZeroDivisionError:
        print(n)
kept = numbers("kept")
for n in kept:
    break
print(list(kept))
