import concurrent.futures
import threading


class Database:
    def __init__(self):
        self.value = 0
        self._lock = threading.Lock()

    def update(self, amount):
        for _ in range(20):
            with self._lock:
                copy = self.value
                self.value = copy + amount


database = Database()
with concurrent.futures.ThreadPoolExecutor(max_workers=4) as executor:
    for index in range(8):
        executor.submit(database.update, index)
print(database.value)
