import threading

data = threading.local()
data.x = "main"


def use(n):
    print(hasattr(data, "x"), getattr(data, "x", None), data.__dict__)
    data.x = n
    print(data.x)
    del data.x


for n in 1, 2:
    t = threading.Thread(target=use, args=(n,))
    t.start()
    t.join()
print(data.x, vars(data))
try:
    threading.local(1)
except TypeError as error:
    print(error)
