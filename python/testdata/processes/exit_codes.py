import os
import sys
from multiprocessing import Process

def leave(how):
    if how == "abruptly":
        os._exit(7)
    sys.exit(how)

if __name__ == "__main__":
    for how in None, 0, 3, "a message", "abruptly":
        p = Process(target=leave, args=(how,))
        p.start()
        p.join()
        print(how, p.exitcode)
