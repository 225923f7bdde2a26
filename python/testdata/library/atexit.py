import atexit
import sys
import threading


@atexit.register
def goodbye():
    print("goodbye")


atexit.register(print, "registered", "later", sep="-")
atexit.register(sys.exit)
atexit.unregister(sys.exit)
threading.Thread(target=lambda: (threading.main_thread().join(), print("the thread ends"))).start()
print("main ends")
sys.exit(3)
