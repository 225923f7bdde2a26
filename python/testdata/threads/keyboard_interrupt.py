import _thread
import threading

waiting = threading.Event()


def interrupt():
    waiting.wait()
    _thread.interrupt_main()


threading.Thread(target=interrupt).start()
try:
    waiting.set()
    while True:
        pass
except KeyboardInterrupt:
    print("interrupted")
