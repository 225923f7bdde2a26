import threading

results = []
jobs = [lambda: results.append(("late", n)) for n in range(2)] + [lambda n=n: results.append(("early", n)) for n in range(2)]
for job in jobs:
    thread = threading.Thread(target=job)
    thread.start()
    thread.join()
print(results)
counter = 0


def forgets_global():
    counter += 1


def greet(name):
    print(name)


for target, args in (forgets_global, ()), (greet, ("two")):
    thread = threading.Thread(target=target, args=args, name="mistaken")
    thread.start()
    thread.join()
