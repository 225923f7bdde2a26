import os
import threading


def leave():
    print("leaving", flush=True)
    os._exit(7)


threading.Thread(target=leave).start()
try:
    threading.Event().wait()
finally:
    print("not reached")
