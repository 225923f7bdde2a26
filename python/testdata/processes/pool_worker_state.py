import multiprocessing

class Counter:
    def __init__(self):
        self.calls = 0

    def call(self):
        global calls
        self.calls += 1
        calls += 1
        return self.calls, calls

calls = 0

if __name__ == "__main__":
    counter = Counter()
    with multiprocessing.Pool(1) as pool:
        print([pool.apply(counter.call) for _ in range(3)], counter.calls, calls)
