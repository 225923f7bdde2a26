import queue
import signal
import threading
import time


def give_up(number, frame):
    raise TimeoutError


signal.signal(signal.SIGALRM, give_up)
lock = threading.Lock()
lock.acquire()
for wait in time.sleep, lambda t: lock.acquire(True, t), lambda t: queue.Queue().get(True, t), threading.Event().wait:
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        wait(60)
    except TimeoutError:
        print("gave up")
print(signal.alarm(100), signal.alarm(0) > 0)
