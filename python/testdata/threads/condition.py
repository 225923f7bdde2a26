import threading

ready = threading.Condition()
items, taken = [], []


def consume():
    for _ in range(10):
        with ready:
            while not items:
                ready.wait()
            taken.append(items.pop(0))


consumers = [threading.Thread(target=consume) for _ in range(2)]
for t in consumers:
    t.start()
for i in range(20):
    with ready:
        items.append(i)
        ready.notify()
for t in consumers:
    t.join()
print(taken)
