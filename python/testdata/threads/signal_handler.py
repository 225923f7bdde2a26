import os
import signal
import threading


def handle(number, frame):
    print(number, signal.Signals(number).name, threading.current_thread().name)


print(signal.getsignal(signal.SIGINT) is signal.default_int_handler, repr(signal.signal(signal.SIGTERM, handle)))
signal.raise_signal(signal.SIGTERM)
signal.signal(signal.SIGINT, signal.SIG_IGN)
os.kill(os.getpid(), signal.SIGINT)


def install():
    try:
        signal.signal(signal.SIGINT, handle)
    except ValueError as error:
        print(error)


threading.Thread(target=install).start()
