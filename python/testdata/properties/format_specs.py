import random


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


random.seed(3)
PARTS = (
    ["", "", "<", ">", "^", "=", "*<", "é^", "0=", "0>"],
    ["", "", "+", "-", " "],
    ["", "", "", "", "", "z"],
    ["", "", "#"],
    ["", "", "0"],
    ["", "1", "8", "13"],
    ["", "", "", ",", "_"],
    ["", "", ".0", ".2", ".11"],
    ["", "", "", *"bdoxXneEfFgG%s"],
)
VALUES = [0, 7, -1234567, 2**70, True, 0.0, -0.0, 0.5, 2.5, -1234.5678, 1e16, 1e-7, 99999.95, float("inf"), float("nan"), "", "aé世"]
for _ in range(2500):
    spec, value = "".join(map(random.choice, PARTS)), random.choice(VALUES)
    print(repr(spec), value, end=" ")
    attempt(lambda: format(value, spec))
