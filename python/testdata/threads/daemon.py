import threading


def never():
    print("inherits", threading.Thread().daemon)
    ready.set()
    threading.Event().wait()
    print("not reached")


ready = threading.Event()
t = threading.Thread(target=never, daemon=True)
t.start()
ready.wait()
print("main ends", t.is_alive(), t.daemon)
