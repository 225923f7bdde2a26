# What this prints depends on every check point, cost and cache miss.
import threading

count, together = 0, threading.Barrier(3)


def one():
    return 1


def add():
    global count
    together.wait()
    for _ in range(4000):
        count += one()


threads = [threading.Thread(target=add) for _ in range(3)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
print(count)
