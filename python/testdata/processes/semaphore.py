import multiprocessing
import time

def visit(places, inside, most):
    with places:
        with inside.get_lock():
            inside.value += 1
            most.value = max(most.value, inside.value)
        time.sleep(0.01)
        with inside.get_lock():
            inside.value -= 1

if __name__ == "__main__":
    places, inside, most = multiprocessing.Semaphore(2), multiprocessing.Value("i"), multiprocessing.Value("i")
    visitors = [multiprocessing.Process(target=visit, args=(places, inside, most)) for _ in range(4)]
    for visitor in visitors:
        visitor.start()
    for visitor in visitors:
        visitor.join()
    print(1 <= most.value <= 2, inside.value, [places.acquire(False) for _ in range(3)])
