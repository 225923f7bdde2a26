from multiprocessing import Process

def fail():
    raise ValueError("in the child")

if __name__ == "__main__":
    p = Process(target=fail, name="failing")
    p.start()
    p.join()
    print(p.exitcode)
