import threading

results = {}


def work(key, scale=1):
    results[key] = key * scale


threads = [threading.Thread(target=work, args=(i,), kwargs={"scale": 10}) for i in range(4)]
print([t.name for t in threads], [t.is_alive() for t in threads], threads[0].ident)
for t in threads:
    t.start()
for t in threads:
    t.join()
print(sorted(results.items()), [t.is_alive() for t in threads], threads[0].ident is not None)
