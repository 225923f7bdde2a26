import threading

lock = threading.Lock()
turn, changed = threading.Condition(lock), threading.Condition(lock)
waiting, woken = [], []


def wait(n):
    with lock:
        waiting.append(n)
        changed.notify()
        turn.wait()
        woken.append(n)
        changed.notify()


with lock:
    for n in range(5):
        threading.Thread(target=wait, args=(n,)).start()
        changed.wait_for(lambda: n in waiting)
    turn.notify(2)
    changed.wait_for(lambda: len(woken) == 2)
    print(sorted(woken))
    turn.notify_all()
    changed.wait_for(lambda: len(woken) == 5)
    print(sorted(woken))
