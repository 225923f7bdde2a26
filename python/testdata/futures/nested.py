from concurrent.futures import ThreadPoolExecutor


def total(pool, numbers):
    if len(numbers) < 4:
        return sum(numbers)
    half = pool.submit(total, pool, numbers[::2])
    return total(pool, numbers[1::2]) + half.result()


with ThreadPoolExecutor(8) as pool:
    print(total(pool, range(20)))
with ThreadPoolExecutor(1) as pool:
    stuck = pool.submit(lambda: pool.submit(abs, -1).result(timeout=0.001))
    print(repr(stuck.exception()))
