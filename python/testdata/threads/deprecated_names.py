import sys
import threading
import warnings

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    thread = threading.Thread()
    thread.setName("old")
    thread.setDaemon(True)
    print(thread.getName(), thread.isDaemon(), threading.Event().isSet(), threading.currentThread().name, threading.activeCount())
    with (condition := threading.Condition()):
        condition.notifyAll()
print([warning.lineno for warning in caught] == ([8, 9, 10, 10, 10, 10, 10, 12] if sys.version_info >= (3, 10) else []))
