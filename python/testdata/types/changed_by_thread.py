import threading
from collections import OrderedDict, deque
from functools import lru_cache


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def meanwhile(action, *args):
    thread = threading.Thread(target=action, args=args)
    thread.start()
    thread.join()


for container, change in (({1: 1}, dict.clear), ({1}, set.clear), (deque([1]), deque.pop), (OrderedDict(a=1, b=2), OrderedDict.popitem)):
    attempt(lambda: [meanwhile(change, container) for _ in container])
items = [2, 1]
items.sort(key=lambda n: meanwhile(print, items) or n)


@lru_cache
def load(key):
    if threading.current_thread() is threading.main_thread():
        meanwhile(load, key)
        return "mine"
    return "theirs"


print(load(1), load(1), load.cache_info())
