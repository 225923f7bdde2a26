import threading


class Tally(threading.local):
    unit = "visits"

    def __init__(self, start, *, step):
        print("init in", threading.current_thread().name)
        self.count, self.step = start, step

    def visit(self):
        self.count += self.step
        return f"{self.count} {self.unit}"


tally = Tally(10, step=2)
print(tally.visit(), tally.visit())
t = threading.Thread(target=lambda: print(tally.visit()), name="other")
t.start()
t.join()
print(tally.visit())
