import threading
import time

slots, guard = threading.Semaphore(2), threading.Lock()
inside = most = 0
pair = threading.Barrier(2)


def visit():
    global inside, most
    with slots:
        with guard:
            inside += 1
            most = max(most, inside)
        pair.wait()
        time.sleep(0.001)
        with guard:
            inside -= 1


threads = [threading.Thread(target=visit) for _ in range(6)]
for t in threads:
    t.start()
for t in threads:
    t.join()
print(most, inside)
