# Both threads check the balance before either pays.
import time
from threading import Thread

balance = 100

def withdraw(amount):
    global balance
    if balance >= amount:
        time.sleep(0.01)  # count the notes
        balance -= amount
        print("paid", amount)
    else:
        print("refused", amount)

a = Thread(target=withdraw, args=(70,))
b = Thread(target=withdraw, args=(80,))
a.start()
b.start()
a.join()
b.join()
print("balance:", balance)
