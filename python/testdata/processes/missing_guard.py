import multiprocessing

def work():
    print("never")

p = multiprocessing.get_context("spawn").Process(target=work)
try:
    p.start()
except RuntimeError as error:
    print(__name__, "cannot start a process:", "bootstrapping phase" in str(error))
    raise SystemExit(1)
p.join()
print(p.exitcode)
