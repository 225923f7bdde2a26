import threading
import time

barrier = threading.Barrier(2)


def wait(*timeout):
    try:
        barrier.wait(*timeout)
    except threading.BrokenBarrierError:
        print("broken")


wait(0.01)
print(barrier.broken, barrier.n_waiting)
wait()
for end in barrier.reset, barrier.abort:
    barrier.reset()
    t = threading.Thread(target=wait)
    t.start()
    while not barrier.n_waiting:
        time.sleep(0.001)
    end()
    t.join()
    print(barrier.broken, barrier.n_waiting)
failing = threading.Barrier(1, action=lambda: 1 / 0)
try:
    failing.wait()
except ZeroDivisionError:
    print(failing.broken)
