import heapq
import threading
from collections import deque


items, line, heap, owners, members = [], deque(), [], {}, set()
wins = [0] * 4


def work(me):
    for n in range(3000):
        items.append(n)
        line.append(n)
        line.append(n)
        line.popleft()
        heapq.heappush(heap, n)
        members.add((me, n))
        wins[me] += owners.setdefault(n, me) == me
        if n % 500 == 0:
            list(owners.items())


threads = [threading.Thread(target=work, args=(me,)) for me in range(4)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
print(len(items), len(line), len(members), sum(wins), [heapq.heappop(heap) for _ in items] == sorted(items))
