import threading
import time

balance = 100

def withdraw(amount):
    global balance
    seen = balance
    time.sleep(0.01)  # ask the bank
    balance = seen - amount
    print("took", amount, "left", balance)

a = threading.Thread(target=withdraw, args=(30,))
b = threading.Thread(target=withdraw, args=(50,))
a.start()
time.sleep(0.004)
b.start()
a.join()
b.join()
print("balance:", balance)
