import threading
from concurrent.futures import FIRST_COMPLETED, FIRST_EXCEPTION, ThreadPoolExecutor, wait

gate = threading.Event()
with ThreadPoolExecutor(3) as pool:
    slow = pool.submit(gate.wait)
    print([len(part) for part in wait([slow], timeout=0.001)])
    quick = pool.submit(int, "1")
    done, pending = wait([slow, quick], return_when=FIRST_COMPLETED)
    print(done == {quick}, pending == {slow})
    broken = pool.submit(int, "x")
    outcome = wait([slow, quick, broken], return_when=FIRST_EXCEPTION)
    print(outcome.done == {quick, broken}, outcome.not_done == {slow})
    gate.set()
    print([len(part) for part in wait([slow, quick, broken, slow])])
print(wait([]))
