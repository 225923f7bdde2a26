import threading

items, seen = [], {}


def fill(n):
    for i in range(2000):
        items.append(i)
        seen.setdefault(i, n)


threads = [threading.Thread(target=fill, args=(n,)) for n in range(4)]
for t in threads:
    t.start()
for t in threads:
    t.join()
print(len(items), sum(items), len(seen))
