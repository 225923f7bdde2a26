import multiprocessing

print("top of", __name__)

def work():
    print("working")

if __name__ == "__main__":
    multiprocessing.freeze_support()
    multiprocessing.set_start_method("spawn")
    p = multiprocessing.Process(target=work)
    p.start()
    p.join()
    print(multiprocessing.get_start_method())
    try:
        multiprocessing.set_start_method("fork")
    except RuntimeError as error:
        print(error)
    try:
        multiprocessing.get_context("clone")
    except ValueError as error:
        print(error)
