from multiprocessing import Process

def attempt(action):
    try:
        action()
    except (AssertionError, ValueError) as error:
        print(type(error).__name__, error)

if __name__ == "__main__":
    p = Process()
    attempt(p.join)
    p.start()
    attempt(p.start)
    p.join()
    p.close()
    attempt(p.is_alive)
