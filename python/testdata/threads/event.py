import threading

event = threading.Event()
print(event.is_set(), event.wait(0.01), event.wait(0), repr(event).split(": ")[1])
seen = []
threads = [threading.Thread(target=lambda: seen.append(event.wait())) for _ in range(3)]
for t in threads:
    t.start()
event.set()
for t in threads:
    t.join()
print(seen, event.wait(), event.is_set())
event.clear()
print(event.is_set())
