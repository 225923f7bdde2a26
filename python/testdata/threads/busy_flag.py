import threading

running = True
started = threading.Event()


def spin():
    started.set()
    while running:
        pass
    print("saw the flag")


t = threading.Thread(target=spin)
t.start()
started.wait()
running = False
t.join()
