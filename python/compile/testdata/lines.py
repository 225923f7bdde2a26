# Each line that ends with "# same" has just the instructions that dis gives, on every version.
# A list of versions after it names those on which it does not.
import time

count = 0  # same
total = 0  # same
total += 1  # same
worker = time.Thread(target=count)  # same 2.7
worker.start()  # same


def updates(self, d, k, items, f):
    global count
    count += 1  # same
    count = count + 1  # same
    count += f()  # same
    count -= f(k, 2)  # same
    self.balance += 10  # same
    self.balance = self.balance - k  # same
    self.a.b.c *= -2.5  # same
    d[k] += 1  # same
    d[k] = d.get(k, 0) + 1  # same
    d["total"] = len(items)  # same
    items.append(k)  # same
    items[0], items[1] = items[1], items[0]  # same
    del d[k]  # same
    del self.cache  # same
    temp = count  # same
    time.sleep(0.1)  # same
    count = temp - 1  # same
    a = b = f()  # same
    a, b = f()  # same
    pair = (a, b)  # same
    pair = [a, 10 ** 8]  # same
    pair = (1, "two", None)  # same
    a = not b  # same
    a = b in items  # same
    a = b is None  # same
    a = k or b  # same
    self.done = True  # same
    f(a, key=b)  # same 2.7
    self.lock.acquire(timeout=1)  # same 2.7
    return a + b * k  # same


def branches(self, n, items):
    global count
    if self.balance >= n:  # same
        self.balance -= n  # same
    if not items:  # same
        n = 0  # same
    if self.instance is None:  # same
        n = 1  # same
    if n not in items and n > 2:  # same
        n = 2  # same
    assert n, "none"  # same
    n = n + 1
    raise ValueError(n)  # same 2.7 3.9


def countdown(n):
    while n > 0:  # same
        n -= 1  # same
    return n + 1


def count_up(n, items):
    global count
    for i in range(n):  # same 2.7
        count += 1  # same 2.7
    for item in items:  # same 2.7
        if item > n:  # same 3.11
            count += item  # same 2.7
    return n + 1


def spin():
    while True:  # same
        pass  # same 3.9


def closure():
    n = 0

    def inner():
        return n + 1  # same
    return inner


def generate(n):
    yield n  # same
    return
