# C code runs without the GIL, but must take it
# each time that it calls back into Python.
from ctypes import CFUNCTYPE, cdll
from threading import Thread

lib = cdll.LoadLibrary("./libwork.so")

@CFUNCTYPE(None)
def progress():
    total = 0
    for i in range(1000):
        total += i

threads = [Thread(target=lib.Work, args=(progress,)) for _ in range(2)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
print("done")
