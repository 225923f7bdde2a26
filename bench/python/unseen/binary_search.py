def search(items, target):
    low, high = 0, len(items) - 1
    while low <= high:
        middle = (low + high) // 2
        if items[middle] == target:
            return middle
        if items[middle] < target:
            low = middle + 1
        else:
            high = middle - 1
    return -1


items = list(range(0, 30000, 3))
print(sum(1 for n in range(150000) if search(items, n * 7 % 30000) >= 0))
