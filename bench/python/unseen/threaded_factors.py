import threading

found = {}


def factorize(number):
    for i in range(1, number + 1):
        if number % i == 0:
            yield i


class Worker(threading.Thread):
    def __init__(self, number):
        threading.Thread.__init__(self)
        self.number = number

    def run(self):
        found[self.number] = list(factorize(self.number))


workers = [Worker(n) for n in (1214079, 914759, 816637, 752285)]
for worker in workers:
    worker.start()
    worker.join()
print(sorted(len(factors) for factors in found.values()))
