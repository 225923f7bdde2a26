# Two threads build the one instance.
# Unless it is mended, it can end in raised on: 2.7 3.9 3.13 3.14t
import threading

MENDED = False
made = []
lock = threading.Lock()


class Config(object):
    instance = None

    def __init__(self):
        made.append(self)


def get():
    if Config.instance is None:
        with lock:
            if not MENDED or Config.instance is None:
                Config.instance = Config()


jobs = [get, get]

threads = [threading.Thread(target=job) for job in jobs]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
assert len(made) == 1
