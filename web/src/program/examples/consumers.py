import time
from threading import Condition, Thread

items = []
ready = Condition()

def consume():
    with ready:
        if not items:  # try "while"
            ready.wait()
        print("got", items.pop())

Thread(target=consume).start()
Thread(target=consume).start()
for item in ("tea", "cake"):
    time.sleep(0.002)
    with ready:
        items.append(item)
        ready.notify_all()
