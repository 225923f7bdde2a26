import threading

for cond in threading.Condition(), threading.Condition(threading.Lock()):
    for call in cond.wait, cond.notify, cond.notify_all:
        try:
            call()
        except RuntimeError as error:
            print(error)
    with cond:
        print(cond.wait(0.01), cond.wait(0), cond.wait_for(lambda: 0, 0.01), cond.wait_for(lambda: "yes"))
    print(cond.acquire(), cond.release())
