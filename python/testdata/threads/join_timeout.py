import threading

stop = threading.Event()
t = threading.Thread(target=stop.wait)
t.start()
for timeout in 0, -1, 0.01:
    print(t.join(timeout), t.is_alive())
stop.set()
t.join(timeout=60)
print(t.is_alive())
