# Two threads that never stop. Together they fill only one core.
import threading

def spin():
    while True:
        pass

threading.Thread(target=spin).start()
spin()
