from multiprocessing import Event, Process

def wait(ready, go):
    print("before", go.is_set(), go.wait(0.01))
    ready.set()
    print("after", go.wait())

if __name__ == "__main__":
    ready, go = Event(), Event()
    p = Process(target=wait, args=(ready, go))
    p.start()
    ready.wait()
    go.set()
    p.join()
    go.clear()
    print(go.is_set())
