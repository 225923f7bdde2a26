def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


print(7 // 2, -7 // 2, 7 // -2, -7 % 3, 7 % -3, divmod(-7, 2), 2**10, 2**-2, (-2) ** 3, 7 / 2, ~5, -5 >> 1, 1 << 62, 6 & 3, 6 | 3, 6 ^ 3)
print((255).bit_length(), (-255).bit_count(), (0).bit_length(), (5).real, (5).imag, (5).numerator, (5).denominator, (5).conjugate())
print((5).as_integer_ratio(), (5).is_integer(), (5).__add__(2), (5).__rsub__(2), (5).__add__(2.0), (5).__index__(), abs(-3), +3)
print(round(25, -1), round(35, -1), round(-25, -1), round(5), round(5, 2), round(5, -30), pow(3, 4, 5), pow(3, -1, 7), pow(3, 4, -5))
zero = 0
attempt(lambda: 1 // zero)
attempt(lambda: 1 % zero)
attempt(lambda: 1 / zero)
attempt(lambda: divmod(1, zero))
attempt(lambda: zero**-1)
attempt(lambda: 1 << zero - 1)
attempt(lambda: 1 >> zero - 1)
attempt(lambda: pow(2, 3, 0))
attempt(lambda: pow(2, -1, 4))
attempt(lambda: pow(2.0, 3, 5))
attempt(lambda: zero + "a")
attempt(lambda: zero < "a")
attempt(lambda: round(5, 1.0))
attempt(lambda: zero @ 1)
attempt(lambda: zero & 1.0)
