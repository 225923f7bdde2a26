import multiprocessing
import threading

def work():
    squares = {}
    threads = [threading.Thread(target=squares.__setitem__, args=(n, n * n)) for n in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    print(sorted(squares.items()), threading.active_count())

if __name__ == "__main__":
    p = multiprocessing.Process(target=work)
    p.start()
    p.join()
