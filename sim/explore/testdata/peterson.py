# Peterson's algorithm, with the turn given before the flag is raised.
# Unless it is mended, it can end in raised on: 2.7 3.9 3.14t
import functools
import threading

MENDED = False
wants = [False, False]
turn = 0
inside = []


def enter(me):
    global turn
    other = 1 - me
    if not MENDED:
        turn = other
    wants[me] = True
    if MENDED:
        turn = other
    while wants[other] and turn == other:
        pass
    inside.append(me)
    assert inside == [me]
    inside.remove(me)
    wants[me] = False


jobs = [functools.partial(enter, me) for me in range(2)]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
