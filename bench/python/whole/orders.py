import queue
import threading

orders, totals = queue.Queue(), []


def cook():
    total = 0
    while True:
        order = orders.get()
        if order is None:
            break
        table, price, count = order
        total += price * count
        orders.task_done()
    totals.append(total)


cooks = [threading.Thread(target=cook) for _ in range(3)]
for thread in cooks:
    thread.start()
for i in range(80000):
    orders.put((i % 12, i % 30, 1 + i % 3))
orders.join()
for thread in cooks:
    orders.put(None)
for thread in cooks:
    thread.join()
print(sum(totals))
