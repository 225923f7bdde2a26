import threading


def late():
    threading.main_thread().join()
    print("still joined")


threading.Thread(target=late).start()
raise KeyError("main fails")
