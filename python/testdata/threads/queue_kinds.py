import queue

for q in queue.Queue(), queue.LifoQueue(), queue.PriorityQueue(), queue.SimpleQueue():
    for item in (2, "b"), (3, "c"), (1, "a"):
        q.put(item)
    print(type(q).__name__, q.qsize(), [q.get()[1] for _ in range(3)], q.empty())
    try:
        q.get(timeout=0.01)
    except queue.Empty:
        print("empty")
q = queue.PriorityQueue()
q.put((1, {}))
q.put((1, {"a": 1}))
