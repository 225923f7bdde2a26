import threading
from concurrent.futures import ThreadPoolExecutor, TimeoutError, as_completed

gates = {name: threading.Event() for name in "abc"}
with ThreadPoolExecutor(3) as pool:
    names = {pool.submit(gate.wait): name for name, gate in gates.items()}
    try:
        list(as_completed(names, timeout=0.001))
    except TimeoutError as error:
        print(error)
    order = iter("ab")
    gates["c"].set()
    for future in as_completed(list(names) * 2):
        print(names[future], future.result())
        gates[next(order, "a")].set()
