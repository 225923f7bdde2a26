import threading
import time

lock = threading.Lock()
total = 0


def add():
    global total
    for _ in range(50):
        with lock:
            seen = total
            time.sleep(0)
            total = seen + 1


threads = [threading.Thread(target=add) for _ in range(4)]
for t in threads:
    t.start()
for t in threads:
    t.join()
print(total)
