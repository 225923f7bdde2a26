def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


print(0.1 + 0.2, 1e16, 1e15, 1e-4, 1e-5, -0.0, 1 / 3, 2.5e300 * 1e300, 7.5 // 2, -7.5 % 2, divmod(7.5, -2), 2**0.5, 2.0**-1, (-8.0) ** 2)
print(round(0.5), round(1.5), round(2.675, 2), round(1234.5, -2), round(-0.4, 0), round(1e22), round(2.5, None), abs(-1.5))
print(float(), float(" 1.5\n"), float("-inf"), float("nan"), float("1_0.5"), float("1e3"), float(3), float("Infinity"), float(b"2"))
print((2.0).is_integer(), (0.75).as_integer_ratio(), (0.1).hex(), float.fromhex("0x1.8p1"), (1.5).real, (1.5).imag, (5e-324).hex())
nan, zero = float("nan"), 0.0
print(nan == nan, nan != nan, nan < 1, 1 < nan, hash(1.0) == hash(1), hash(1.5), {1.0: "a"}[1], (2.5).__floor__(), (2.5).__ceil__())
attempt(lambda: 1 / zero)
attempt(lambda: 1 // zero)
attempt(lambda: 1 % zero)
attempt(lambda: divmod(1, zero))
attempt(lambda: zero**-1)
attempt(lambda: 10.0**400)
attempt(lambda: float("x"))
attempt(lambda: float(None))
attempt(lambda: round(nan))
attempt(lambda: round(float("inf")))
attempt(lambda: nan.as_integer_ratio())
attempt(lambda: ~zero)
attempt(lambda: zero << 1)
