import sys
import threading
import warnings
from concurrent.futures import Future

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    thread = threading.Thread()
    thread.setName("old")
    thread.setDaemon(True)
    print(thread.getName(), thread.isDaemon(), threading.Event().isSet(), threading.currentThread().name, threading.activeCount())
    with (condition := threading.Condition()):
        condition.notifyAll()
print([warning.lineno for warning in caught] == ([9, 10, 11, 11, 11, 11, 11, 13] if sys.version_info >= (3, 10) else []))

future = Future()
print(future._state, future.set_running_or_notify_cancel(), future._state, future.set_result(1), future._state)
