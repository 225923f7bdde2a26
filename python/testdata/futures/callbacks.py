import threading
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor

gate = threading.Event()
with ThreadPoolExecutor(1, thread_name_prefix="worker") as pool:
    future = pool.submit(gate.wait)
    for label in "first", "second":
        future.add_done_callback(lambda done, label=label: print(label, done.result(), threading.current_thread().name))
    gate.set()
future.add_done_callback(lambda done: print("late", threading.current_thread().name))

manual = Future()
print(repr(manual).partition(" state=")[2], manual.set_running_or_notify_cancel(), manual.running())
manual.set_result([1])
try:
    manual.set_result(2)
except InvalidStateError as error:
    print(str(error).split()[0], manual.result())
