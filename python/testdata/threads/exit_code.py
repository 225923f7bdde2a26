import sys
import threading


def late():
    threading.main_thread().join()
    print("joined after exit")


threading.Thread(target=late).start()
try:
    sys.exit("caught")
except SystemExit as error:
    print(error.code)
try:
    sys.exit(3)
finally:
    print("cleaning up")
