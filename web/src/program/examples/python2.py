# A countdown in Python 2: alone, then on two threads.
# On 2.7 with two cores, they fight over the GIL.
import time
from threading import Thread

COUNT = 100000000

def countdown(n):
    while n > 0:
        n -= 1

start = time.time()
countdown(COUNT)
print "Sequential:", time.time() - start

t1 = Thread(target=countdown, args=(COUNT // 2,))
t2 = Thread(target=countdown, args=(COUNT // 2,))
start = time.time()
t1.start(); t2.start()
t1.join(); t2.join()
print "Threaded:", time.time() - start
