# Each philosopher takes the left fork first.
# Unless it is mended, it can end in deadlock on: 2.7 3.9 3.13 3.14t
import functools
import threading

MENDED = False
forks = [threading.Lock() for _ in range(4)]


def dine(seat):
    places = [seat, (seat + 1) % len(forks)]
    first, second = sorted(places) if MENDED else places
    forks[first].acquire()
    forks[second].acquire()
    forks[second].release()
    forks[first].release()


jobs = [functools.partial(dine, seat) for seat in range(len(forks))]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
