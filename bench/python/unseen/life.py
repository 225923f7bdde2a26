def step(board, size):
    following = []
    for r in range(size):
        row = []
        for c in range(size):
            around = sum(board[(r + dr) % size][(c + dc) % size] for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc)
            row.append(1 if around == 3 or (around == 2 and board[r][c]) else 0)
        following.append(row)
    return following


board = [[(r * c + r) % 5 % 2 for c in range(40)] for r in range(40)]
for _ in range(70):
    board = step(board, 40)
print(sum(map(sum, board)))
