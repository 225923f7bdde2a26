# ctypes releases the GIL while a C function runs,
# so two threads can fill two cores.
from ctypes import cdll
from threading import Thread

lib = cdll.LoadLibrary("./libdead.so")

thread = Thread(target=lib.DeadLoop)
thread.start()
lib.DeadLoop()
