import sys
import threading


def divide():
    return 1 / 0


for target in divide, sys.exit:
    t = threading.Thread(target=target)
    t.start()
    t.join()
print("the main thread goes on")
