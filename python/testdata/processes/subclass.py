import multiprocessing

class Worker(multiprocessing.Process):
    def __init__(self, n):
        super().__init__()
        self.n = n
        self.result = None

    def run(self):
        self.result = self.n * 2
        print(self.name, self.result)

if __name__ == "__main__":
    for n in range(3):
        worker = Worker(n)
        worker.start()
        worker.join()
        print("the parent sees", worker.result)
