# A sleep stands in for a join.
# Unless it is mended, it can end in raised on: 2.7 3.9 3.13 3.14t
import threading
import time

MENDED = False
results = []
worker = threading.Thread(target=results.append, args=[1])
worker.start()
if MENDED:
    worker.join()
else:
    time.sleep(0.001)
assert results == [1]
