import random


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


random.seed(4)
PARTS = ("%", ["", "-", "+", " ", "#", "0"], ["", "", "-", "+", "#", "0"], ["", "1", "9"], ["", "", ".", ".1", ".7"], "diouxXeEfFgGsra")
VALUES = [0, 65, -1234567, 2**70, True, -0.0, 2.5, -1234.5678, 1e16, 1e-7, float("inf"), "aé世", None]
for _ in range(1500):
    template, value = "".join(map(random.choice, PARTS)), random.choice(VALUES)
    print(template, value, end=" ")
    attempt(lambda: template % value)
