# Both threads check the balance before either takes its money.
import threading
import time

balance = 100

def withdraw(amount):
    global balance
    if balance >= amount:
        time.sleep(0.01)  # count the notes
        balance -= amount
        print("paid", amount)
    else:
        print("refused", amount)

threads = [threading.Thread(target=withdraw, args=(n,)) for n in (70, 80)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
print("balance:", balance)
