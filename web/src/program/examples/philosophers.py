import time
from threading import Lock, Thread

forks = [Lock(), Lock(), Lock()]

def dine(seat):
    left = forks[seat]
    right = forks[(seat + 1) % 3]
    with left:
        print(seat, "has one fork")
        time.sleep(0.01)
        with right:
            print(seat, "eats")

for seat in range(3):
    Thread(target=dine, args=(seat,)).start()
    time.sleep(0.002)
