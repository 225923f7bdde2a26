import queue

q = queue.Queue(maxsize=2)
print(q.empty(), q.full(), q.qsize(), q.maxsize)
q.put("a")
q.put_nowait("b")
print(q.empty(), q.full(), list(q.queue), q.unfinished_tasks)
for call in lambda: q.put_nowait(1), lambda: q.put(1, timeout=0.01), lambda: q.put(1, timeout=-1):
    try:
        call()
    except (queue.Full, ValueError) as error:
        print(repr(error))
print(q.get(), q.get(False))
for call in q.get_nowait, lambda: q.get(timeout=0.01), lambda: q.get(True, 0):
    try:
        call()
    except queue.Empty as error:
        print(repr(error))
q.get(block=False)
