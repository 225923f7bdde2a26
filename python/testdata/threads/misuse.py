import threading


def fails(call):
    try:
        call()
    except (RuntimeError, AssertionError) as error:
        print(type(error).__name__, error)


class Forgetful(threading.Thread):
    def __init__(self):
        pass


t = threading.Thread()
fails(t.join)
t.start()
fails(t.start)
fails(lambda: setattr(t, "daemon", True))
t.join()
fails(threading.current_thread().join)
fails(Forgetful().start)
fails(Forgetful().join)
fails(lambda: Forgetful().name)
fails(lambda: threading.Thread(print))
