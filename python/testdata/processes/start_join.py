from multiprocessing import Process

def greet(name, end="!"):
    print("hello", name + end)

if __name__ == "__main__":
    p = Process(target=greet, args=("Bob",), kwargs={"end": "?"})
    print(p.name, p.pid, p.exitcode, p.is_alive(), p.daemon)
    p.start()
    p.join()
    print(p.exitcode, p.is_alive(), p.pid > 0)
