import multiprocessing

setting = "as imported"

def show(method):
    print(method, "sees", setting, "in", __name__)

if __name__ == "__main__":
    setting = "as changed"
    for method in "fork", "spawn", "forkserver":
        context = multiprocessing.get_context(method)
        p = context.Process(target=show, args=(context.get_start_method(),))
        p.start()
        p.join()
        print(p.name)
