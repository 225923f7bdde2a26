from concurrent.futures import Executor, Future, as_completed, wait


class Inline(Executor):
    def submit(self, fn, /, *args, **kwargs):
        future = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


with Inline() as pool:
    print(list(pool.map(len, ["a", "bc"])))
    futures = [pool.submit(int, text) for text in "1x"]
print(sorted(str(future.exception()) for future in as_completed(futures)), len(wait(futures).done))
