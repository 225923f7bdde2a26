import multiprocessing
import time

def late(go):
    go.recv()
    print("the child ends")

if __name__ == "__main__":
    multiprocessing.Process(target=time.sleep, args=(600,), daemon=True).start()
    theirs, ours = multiprocessing.Pipe(duplex=False)
    multiprocessing.Process(target=late, args=(theirs,)).start()
    print("the parent ends")
    ours.send(None)
