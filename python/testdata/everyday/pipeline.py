import queue
import threading

DONE = object()


class Stage(threading.Thread):
    def __init__(self, function, source):
        threading.Thread.__init__(self, daemon=True)
        self.function = function
        self.source = source
        self.results = queue.Queue(maxsize=2)
        self.start()

    def __iter__(self):
        return iter(self.results.get, DONE)

    def run(self):
        for item in self.source:
            self.results.put(self.function(item))
        self.results.put(DONE)


print(*Stage("<{}>".format, Stage(lambda n: n * n, range(8))))
