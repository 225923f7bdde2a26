def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Account:
    """Holds money."""

    opened = 0

    def __init__(self, balance=0):
        Account.opened += 1
        self.balance = balance
        self.__secret = 1

    def deposit(self, amount):
        self.balance += amount
        return self

    @classmethod
    def rich(cls):
        return cls(100)

    @staticmethod
    def rate():
        return 2


a = Account.rich().deposit(5)
method = a.deposit
Account.deposit(a, 1)
print(a.__dict__, Account.opened, a.rate(), Account.__doc__, a.__class__.__name__, method.__self__ is a, method == a.deposit, a != Account())
Account.rate = lambda self: 3
print(a.rate())
attempt(lambda: a.missing)
attempt(lambda: Account.missing)
attempt(lambda: Account(1, 2))
attempt(lambda: a.deposit())
attempt(lambda: a())
attempt(lambda: len(a))
attempt(lambda: a[0])
attempt(lambda: iter(a))
attempt(lambda: a < a)
attempt(lambda: -a)
attempt(lambda: object(1))
