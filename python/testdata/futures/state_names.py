from concurrent.futures import Future

future = Future()
print(future._state, future.set_running_or_notify_cancel(), future._state, future.set_result(1), future._state)
future = Future()
print(future.cancel(), future._state, future.set_running_or_notify_cancel(), future._state)
print(future.cancel(), future.cancelled(), future.done(), repr(future).split()[-1])
