# Two threads that never stop fill only one core.
import threading

def spin():
    while True:
        pass

threading.Thread(target=spin).start()
spin()
