import multiprocessing
import threading

class Account:
    def __init__(self):
        self.lock = threading.Lock()
        self.balance = 5

    def __getstate__(self):
        return {"balance": self.balance}

    def __setstate__(self, state):
        self.__init__()
        self.balance = state["balance"] + 1

class Reduced:
    def __reduce__(self):
        return str, (12,)

a, b = multiprocessing.Pipe()
a.send([Account(), Reduced()])
account, reduced = b.recv()
print(account.balance, account.lock.locked(), repr(reduced))
