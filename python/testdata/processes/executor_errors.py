import os
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

def generate():
    return (n for n in range(3))

if __name__ == "__main__":
    with ProcessPoolExecutor(1) as pool:
        print(repr(pool.submit(int, "x").exception()))
        print(type(pool.submit(lambda: 1).exception()).__name__)
        print(repr(pool.submit(generate).exception()))
        try:
            pool.submit(os._exit, 1).result()
        except BrokenProcessPool:
            print("broken")
