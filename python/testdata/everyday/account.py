class InsufficientFunds(Exception):
    pass


class Account:
    opened = 0

    def __init__(self, owner, balance=0):
        type(self).opened += 1
        self.owner = owner
        self.__balance = balance

    @property
    def balance(self):
        return self.__balance

    def withdraw(self, amount):
        if amount > self.balance:
            raise InsufficientFunds(f"{self} lacks {amount - self.balance}")
        self.__balance -= amount

    def __str__(self):
        return f"{self.__class__.__name__} of {self.owner}"


class Savings(Account):
    def withdraw(self, amount):
        super(Savings, self).withdraw(amount + 1)


account = Savings("the club", balance=100)
account.withdraw(60)
print(account.balance, vars(account), Account.opened, Savings.opened)
try:
    account.balance = 1000
except AttributeError as error:
    print(error)
account.withdraw(60)
