import threading

never = threading.Timer(60, print, ["never"])
never.start()
soon = threading.Timer(0.01, print, args=("a", "b"), kwargs={"sep": "-"})
soon.start()
soon.join()
never.cancel()
never.join()
print(soon.finished.is_set(), soon.interval, never.name)
