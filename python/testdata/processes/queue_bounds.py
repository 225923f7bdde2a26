import multiprocessing
import queue

q = multiprocessing.Queue(1)
for action in q.get_nowait, lambda: q.get(timeout=0.01):
    try:
        action()
    except queue.Empty:
        print("empty", q.empty())
q.put(1)
for action in lambda: q.put_nowait(2), lambda: q.put(2, timeout=0.01):
    try:
        action()
    except queue.Full:
        print("full", q.full())
print(q.get())
q.close()
q.join_thread()
try:
    q.put(3)
except ValueError as error:
    print(str(error).endswith("is closed"))
