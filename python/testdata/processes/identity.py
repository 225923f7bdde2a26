import multiprocessing
import os
import threading

def report(parent, results):
    me = multiprocessing.current_process()
    results.put((me.name, me.pid == os.getpid(), os.getpid() != parent, multiprocessing.parent_process().pid == parent))
    results.put(threading.current_thread() is threading.main_thread())
    results.put(os.getpid())

if __name__ == "__main__":
    print(multiprocessing.current_process().name, multiprocessing.parent_process())
    print(multiprocessing.cpu_count() == os.cpu_count())
    results = multiprocessing.Queue()
    p = multiprocessing.Process(target=report, args=(os.getpid(), results), name="reporter")
    p.start()
    print(results.get(), results.get(), results.get() == p.pid)
    p.join()
