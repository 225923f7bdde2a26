def merge_sort(items):
    if len(items) <= 1:
        return items
    middle = len(items) // 2
    left, right = merge_sort(items[:middle]), merge_sort(items[middle:])
    merged = []
    while left and right:
        merged.append((left if left[0] <= right[0] else right).pop(0))
    return merged + left + right


def bubble_sort(items):
    for end in reversed(range(len(items))):
        for i in range(end):
            if items[i] > items[i + 1]:
                items[i], items[i + 1] = items[i + 1], items[i]


data = [(n * 37) % 23 - 11 for n in range(20)]
print(merge_sort(data))
print(bubble_sort(data), data == sorted(data))
merge_sort([1, "2"])
