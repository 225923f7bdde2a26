from collections import deque


def task(name, steps):
    for step in range(steps):
        received = yield f"{name}{step}"
        if received:
            print(name, "hears", received)
    return name.upper()


ready = deque((task(name, steps), None) for name, steps in zip("abc", (2, 1, 3)))
while ready:
    current, message = ready.popleft()
    try:
        said = current.send(message)
    except StopIteration as stop:
        print("finished", stop.value)
    else:
        ready.append((current, said if len(ready) % 2 else None))
