import atexit
import threading


def late():
    threading.main_thread().join()
    print("main has ended:", not threading.main_thread().is_alive())


atexit.register(print, "last of all")
threading.Thread(target=late).start()
print("last line")
