import queue
import threading

q = queue.Queue()


def drain():
    try:
        while True:
            print(q.get())
    except queue.ShutDown:
        print("shut down")


t = threading.Thread(target=drain)
t.start()
q.put(1)
q.put(2)
q.shutdown()
t.join()
other = queue.Queue()
other.put(1)
other.shutdown(immediate=True)
other.join()
print(other.qsize())
other.put(2)
