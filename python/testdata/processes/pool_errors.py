import multiprocessing

class Odd(Exception):
    pass

def check(n):
    if n == 3:
        raise Odd(n, "is odd")
    return n

def attempt(action):
    try:
        action()
    except (Odd, ValueError) as error:
        print(repr(error))
    except Exception as error:
        print("lambda" in str(error))

if __name__ == "__main__":
    attempt(lambda: multiprocessing.Pool(0))
    pool = multiprocessing.Pool(2)
    attempt(lambda: pool.map(check, range(5)))
    attempt(lambda: [print(n) for n in pool.imap(check, range(2, 5))])
    attempt(lambda: pool.map(lambda n: n, [1]))
    attempt(pool.join)
    pool.close()
    attempt(lambda: pool.map(check, [1]))
    pool.join()
