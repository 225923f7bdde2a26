import concurrent.futures


def divide(a, b):
    return a / b


with concurrent.futures.ThreadPoolExecutor(2) as pool:
    print(list(pool.map(divide, [1, 2, 3], [2, 4, 8, 16], chunksize=2)))
    print(list(pool.map(abs, [])))
    results = pool.map(divide, [1, 2, 3], [1, 0, 1])
    print(next(results))
    try:
        next(results)
    except ZeroDivisionError as error:
        print("second:", error)
    print(list(results))
