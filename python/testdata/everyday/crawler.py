import threading
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

links = {f"/{n}": [f"/{n * 2 % 11}", f"/{(n + 3) % 11}", "/missing"] for n in range(11)}
visits = {}
lock = threading.Lock()


def visit(path):
    with lock:
        visits[path] = visits.get(path, 0) + 1
    return links[path]


seen, broken = {"/1"}, []
with ThreadPoolExecutor(max_workers=4) as pool:
    pending = {pool.submit(visit, "/1")}
    while pending:
        done, pending = wait(pending, return_when=FIRST_COMPLETED)
        for future in done:
            if (error := future.exception()) is not None:
                broken.append(error)
                continue
            fresh = set(future.result()) - seen
            seen |= fresh
            pending.update(pool.submit(visit, path) for path in fresh)
print(sorted(seen), broken, set(visits.values()))
