import threading


class Counter(object):
    def __init__(self):
        self.value = 0
        self._lock = threading.Lock()

    def increment(self, by):
        with self._lock:
            self.value += by


def work(counter, times):
    for _ in range(times):
        counter.increment(1)


counter = Counter()
thread = threading.Thread(target=work, args=(counter, 900000))
thread.start()
thread.join()
print(counter.value)
