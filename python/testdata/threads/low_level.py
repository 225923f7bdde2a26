import _thread
import threading

done = _thread.allocate_lock()
done.acquire()
idents = []


def work(a, b=0):
    idents.append(_thread.get_ident())
    print(a + b, threading.current_thread().name, threading.current_thread().daemon)
    try:
        _thread.exit()
    finally:
        done.release()


ident = _thread.start_new_thread(work, (1,), {"b": 2})
with done:
    print(idents == [ident], ident != _thread.get_ident(), isinstance(done, _thread.LockType))
for args in (None, ()), (work, [1]):
    try:
        _thread.start_new_thread(*args)
    except TypeError as error:
        print(error)
