import threading

places = []
barrier = threading.Barrier(3, action=lambda: print("all here"))


def walk():
    for lap in range(4):
        places.append((lap, barrier.wait()))


threads = [threading.Thread(target=walk) for _ in range(3)]
for t in threads:
    t.start()
for t in threads:
    t.join()
print(sorted(places), barrier.parties, barrier.n_waiting, barrier.broken)
