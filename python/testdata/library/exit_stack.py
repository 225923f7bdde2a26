import threading
from contextlib import ExitStack

locks = [threading.Lock() for _ in range(3)]
with ExitStack() as stack:
    for lock in locks:
        stack.enter_context(lock)
    stack.callback(print, "first out")
    later = stack.pop_all()
print([lock.locked() for lock in locks])
later.close()
print([lock.locked() for lock in locks])
try:
    with ExitStack() as stack:
        stack.callback(int, "x")
        stack.push(lambda kind, error, traceback: print("saw", kind.__name__))
        stack.callback({}.pop, "key")
        raise OSError("body")
except ValueError as error:
    print(repr(error.__context__), repr(error.__context__.__context__))
