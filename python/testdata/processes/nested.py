from multiprocessing import Process, current_process

def descend(depth):
    print(current_process().name)
    if depth:
        child = Process(target=descend, args=(depth - 1,))
        try:
            child.start()
        except AssertionError as error:
            print(error)
        else:
            child.join()

if __name__ == "__main__":
    for daemon in False, True:
        p = Process(target=descend, args=(2,), daemon=daemon)
        p.start()
        p.join()
