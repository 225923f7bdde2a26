import time

for clock in time.time, time.monotonic, time.perf_counter:
    before = clock()
    time.sleep(0.01)
    print(clock() - before > 0.009, type(before).__name__)
print(type(time.time_ns()).__name__, time.process_time() >= 0, time.thread_time() >= 0, time.time() > 1e9)
for length in -1, "1", None, float("nan"), 1e100:
    try:
        time.sleep(length)
    except Exception as error:
        print(type(error).__name__)
