import multiprocessing
import threading

def outer():
    def inner():
        pass
    return inner

if __name__ == "__main__":
    spawn = multiprocessing.get_context("spawn")
    for target, args in (outer(), ()), (print, (threading.Lock(),)), (print, [(n for n in "a")]):
        try:
            spawn.Process(target=target, args=args).start()
        except TypeError as error:
            print(error)
        except Exception as error:
            print("local object" in str(error))
