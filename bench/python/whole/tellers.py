import threading


class Ledger(object):
    def __init__(self):
        self.lock = threading.Lock()
        self.totals = {}

    def credit(self, name, amount):
        with self.lock:
            self.totals[name] = self.totals.get(name, 0) + amount


def teller(ledger, name, n):
    for i in range(n):
        ledger.credit(name, i % 5)


ledger = Ledger()
threads = [threading.Thread(target=teller, args=(ledger, "ab"[i % 2], 200000)) for i in range(4)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
print(sorted(ledger.totals.items()))
