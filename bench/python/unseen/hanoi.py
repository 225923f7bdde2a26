def move(n, source, target, spare):
    if n > 0:
        move(n - 1, source, spare, target)
        target.append(source.pop())
        move(n - 1, spare, target, source)


left, right = list(range(20, 0, -1)), []
move(20, left, right, [])
print(len(right))
