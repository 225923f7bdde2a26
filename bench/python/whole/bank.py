class Overdrawn(Exception):
    pass


class Account(object):
    def __init__(self, name, balance):
        self.name = name
        self.balance = balance
        self.history = []

    def deposit(self, amount):
        self.balance += amount
        self.history.append(("in", amount))

    def withdraw(self, amount):
        if amount > self.balance:
            raise Overdrawn(self.name)
        self.balance -= amount
        self.history.append(("out", amount))


def day(transfers):
    accounts = [Account("account %d" % i, 100) for i in range(20)]
    refused = 0
    for i in range(transfers):
        source, target = accounts[i * 7 % 20], accounts[i * i % 19]
        try:
            source.withdraw(i % 60)
        except Overdrawn:
            refused += 1
        else:
            target.deposit(i % 60)
    return refused


print(sum(day(2000) for _ in range(250)))
