def chunks(items, parts):
    size, extra = divmod(len(items), parts)
    start = 0
    for index in range(parts):
        end = start + size + (index < extra)
        yield items[start:end]
        start = end


for items in list(range(10)), "abcdefg", range(0, 100, 9), ():
    first, *middle, last = chunks(items, 4)
    print(first, middle, last, sum(map(len, [first, *middle, last])) == len(items))
