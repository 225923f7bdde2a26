import threading

a, b = threading.Lock(), threading.Lock()
both_hold, both_tried = threading.Barrier(2), threading.Barrier(2)
got = []


def cross(first, second):
    with first:
        both_hold.wait()
        got.append(second.acquire(timeout=0.02))
        both_tried.wait()


t = threading.Thread(target=cross, args=(a, b))
t.start()
cross(b, a)
t.join()
print(got, a.locked(), b.locked())
