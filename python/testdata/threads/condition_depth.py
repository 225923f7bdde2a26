import threading

cond = threading.Condition()


def wake():
    with cond:
        cond.notify()


with cond, cond, cond:
    threading.Thread(target=wake).start()
    print(cond.wait())
try:
    cond.release()
except RuntimeError as error:
    print(error)
