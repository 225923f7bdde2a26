import multiprocessing
import time

def invert(x):
    return 1 / x

if __name__ == "__main__":
    with multiprocessing.Pool(2) as pool:
        for x in 4, 0:
            result = pool.apply_async(invert, (x,), callback=print, error_callback=lambda error: print(repr(error)))
            result.wait()
            print(result.ready(), result.successful())
        print(pool.map_async(invert, [1, 2]).get(60), pool.starmap_async(pow, [(2, 2)]).get())
        slow = pool.apply_async(time.sleep, (600,))
        try:
            slow.get(timeout=0.01)
        except multiprocessing.TimeoutError:
            print("too slow", slow.ready())
