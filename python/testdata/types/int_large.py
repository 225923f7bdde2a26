def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


top = 2**63 - 1
print(top + 1, -top - 2, top * top, -(-top - 1), abs(-top - 1), (-top - 1) // -1, (-top - 1) % -1, top << 1, 1 << 63, -1 << 63, ~top)
print(10**30 // 7, -(10**30) // 7, 10**30 % -7, 10**30 / 7, 10**400 / 10**399, 3**200, (2**100) >> 98, -(2**100) >> 200, 0 << 2**70)
print(2**64 & -1, -(2**64) | 5, 2**64 ^ 2**64, 2**53 + 1 == 2.0**53, 2**53 + 1 > 2.0**53, 10**400 > 1e308, hash(2**61), hash(-1))
print(1 ** (10**30), (-1) ** (10**30 + 1), 0 ** (10**30), 5 >> 2**70, pow(7, 10**30, 10**20 + 39), float(2**70), int(1e30))
attempt(lambda: float(10**400))
attempt(lambda: 10**400 * 1.0)
attempt(lambda: 10**400 / 1)
attempt(lambda: str(10**5000))
attempt(lambda: int("1" * 5000))
attempt(lambda: len(hex(10**5000)))
attempt(lambda: [1][2**70])
attempt(lambda: [1] * 2**70)
