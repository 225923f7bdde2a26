import multiprocessing
import sys
import threading

class Holder:
    def __init__(self):
        self.lock = threading.RLock()

a, b = multiprocessing.Pipe()
for value in threading.Lock(), Holder(), (n for n in "a"), sys, multiprocessing.Lock(), multiprocessing.Queue():
    try:
        a.send(value)
    except (TypeError, RuntimeError) as error:
        print(type(error).__name__, error)
try:
    a.send(lambda: 0)
except Exception as error:
    print(type(error).__name__, str(error).startswith("Can't pickle <function <lambda>"))
