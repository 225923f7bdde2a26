import threading


class Single(type):
    _instances = {}
    _lock = threading.Lock()

    def __call__(cls, *args, **kwargs):
        with cls._lock:
            if cls not in cls._instances:
                cls._instances[cls] = super().__call__(*args, **kwargs)
        return cls._instances[cls]


class Settings(metaclass=Single):
    made = 0

    def __init__(self):
        Settings.made += 1


seen = []
threads = [threading.Thread(target=lambda: seen.append(id(Settings()))) for _ in range(5)]
[thread.start() for thread in threads]
[thread.join() for thread in threads]
print(len(seen), len(set(seen)), Settings.made)
