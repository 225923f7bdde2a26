from collections import deque


def distance(size):
    seen = {(0, 0): 0}
    frontier = deque([(0, 0)])
    while frontier:
        x, y = frontier.popleft()
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            cell = (x + dx, y + dy)
            if 0 <= cell[0] < size and 0 <= cell[1] < size and (cell[0] * cell[1]) % 11 != 7 and cell not in seen:
                seen[cell] = seen[x, y] + 1
                frontier.append(cell)
    return max(seen.values())


print(sum(distance(60) for _ in range(50)))
