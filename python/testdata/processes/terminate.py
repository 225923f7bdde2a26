import multiprocessing
import time

def wait(ready):
    ready.send(None)
    try:
        time.sleep(600)
    finally:
        print("never")

if __name__ == "__main__":
    for method in "terminate", "kill":
        ours, theirs = multiprocessing.Pipe()
        p = multiprocessing.Process(target=wait, args=(theirs,))
        p.start()
        ours.recv()
        p.join(0.01)
        print(p.is_alive(), p.exitcode, multiprocessing.active_children() == [p])
        getattr(p, method)()
        p.join()
        print(p.is_alive(), p.exitcode, multiprocessing.active_children())
