def seen(value):
    print("saw", value, end="; ")
    return value


print(seen(0) and seen(1), seen(0) or seen([]), seen(1) < seen(2) < seen(0) < seen(9), seen("a") if seen(None) else seen("b"), not seen(""))
print(1 < 2 == 2 != 3, None is None, [] is not [], 1 not in [2], (n := 5) + n, [y for x in range(5) if (y := x * x) > 4], y)
print(2 + 3 * 4**2 // 5 - -1, -(2**2), 2**3**2, 1 | 2 ^ 3 & 4 << 1, not 1 == 2)
