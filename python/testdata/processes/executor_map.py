from concurrent.futures import ProcessPoolExecutor, as_completed

def is_prime(n):
    return n > 1 and all(n % d for d in range(2, n))

if __name__ == "__main__":
    with ProcessPoolExecutor(max_workers=2) as pool:
        print(list(pool.map(is_prime, range(8), chunksize=3)), list(pool.map(pow, [2, 3], [5, 2])))
        futures = {pool.submit(is_prime, n): n for n in (97, 99)}
        print(sorted((futures[future], future.result()) for future in as_completed(futures)))
    try:
        pool.submit(is_prime, 2)
    except RuntimeError as error:
        print(error)
