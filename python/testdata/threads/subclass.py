from threading import Thread


class Summer(Thread):
    def __init__(self, numbers):
        super().__init__(name="summer")
        self.numbers = numbers

    def run(self):
        self.total = sum(self.numbers)


class Unnamed(Thread):
    pass


s = Summer(range(100))
print(s)
s.start()
s.join()
print(s.total, s.name, s.daemon, Unnamed().name, "stopped" in repr(s))
Thread(target=print, args=["a list of arguments"]).run()
