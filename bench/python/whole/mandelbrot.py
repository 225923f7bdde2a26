def escape(cx, cy):
    x = y = 0.0
    for turn in range(100):
        x, y = x * x - y * y + cx, 2 * x * y + cy
        if x ** 2 + y ** 2 > 4:
            return turn
    return 100


rows = []
for j in range(200):
    rows.append("".join("#" if escape(i / 100.0 - 2, j / 100.0 - 1) == 100 else " " for i in range(300)))
print(sum(row.count("#") for row in rows))
