"""Prints, for each function of updates.py, whether this interpreter can lose an update in it.

By default nothing is left to chance. The function is stopped at each place where
the interpreter could switch, one place in each trial, and a second thread runs it whole.
The output also has the number of those places.

With --race, two threads simply run it many times, with the shortest switch interval.
With --count, it only counts the places, in each of a JSON list of functions on standard input.
"""
import ctypes
import json
import os
import sys
import threading
import time

HERE = os.path.dirname(os.path.abspath(__file__))
HAS_GIL = getattr(sys, "_is_gil_enabled", lambda: True)()
WARM_UP = 300  # so that the instructions are specialised, as they are in any loop
CALLBACKS = []


def load():
    shared, names = {}, []
    for name in "shared.py", "updates.py":
        with open(os.path.join(HERE, name)) as source:
            text = source.read()
        exec(compile(text, "program", "exec"), shared)
        names = [line[4:line.index("(")] for line in text.splitlines() if line.startswith("def ")]
    return shared, names


def at_each_check(update, stop):
    """A pending call is served by the code that serves a request for the GIL. This one renews itself."""
    running, last = [True], [None]

    def pending(_):
        frame = sys._getframe(1)
        place = frame, frame.f_lasti
        if running[0]:
            if frame.f_code.co_filename == "program" and place != last[0]:  # one check serves it many times
                stop()
            last[0] = place
            ctypes.pythonapi.Py_AddPendingCall(callback, None)
        return 0

    callback = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_void_p)(pending)
    CALLBACKS.append(callback)  # the last call comes after the return
    for _ in range(2):  # from 3.13 the interpreter looks again only if one is still waiting
        ctypes.pythonapi.Py_AddPendingCall(callback, None)
    update(0)
    running[0] = False


def at_each_instruction(update, stop):
    """Without a GIL, the system may pause a thread anywhere."""
    def trace(frame, event, _):
        frame.f_trace_opcodes = True
        if event == "opcode":
            stop()
        return trace

    sys.settrace(trace)
    update(0)
    sys.settrace(None)


def trial(shared, update, switch_at):
    """Returns the state after two updates, and how many places the first passed."""
    shared["reset"](1)
    began, passed = [], [0]
    other = threading.Thread(target=lambda: update(began.append(True) or 0))

    def stop():
        if passed[0] == switch_at:
            held = shared["lock"].locked()
            other.start()
            if not held:
                other.join()
            while not began:  # it then keeps the GIL until it has to wait for the lock
                time.sleep(0.001)
        passed[0] += 1

    (at_each_check if HAS_GIL else at_each_instruction)(update, stop)
    if other.ident is None:
        update(0)
    else:
        other.join()
    return shared["state"](), passed[0]


def warmed_up(shared, update):
    for _ in range(WARM_UP):
        shared["reset"](1)
        update(0)
    return trial(shared, update, None)


def count(shared, source):
    exec(compile(source, "program", "exec"), shared)
    return warmed_up(shared, shared["shape"])[1]


def every_switch(shared, update):
    serial, places = warmed_up(shared, update)
    return {"loses": any(trial(shared, update, i)[0] != serial for i in range(places)), "places": places if HAS_GIL else 0}


def race(shared, update, rounds=20000, seconds=1):
    def work():
        for i in range(rounds):
            update(i)

    shared["reset"](rounds)
    work()
    work()
    serial, deadline = shared["state"](), time.time() + seconds
    while time.time() < deadline:
        shared["reset"](rounds)
        threads = [threading.Thread(target=work) for _ in range(2)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        if shared["state"]() != serial:
            return {"loses": True}
    return {"loses": False}


def main():
    measure = race if "--race" in sys.argv else every_switch
    if sys.version_info[0] == 2:
        sys.setcheckinterval(7 if measure is race else 0)
    else:
        sys.setswitchinterval(1e-6 if measure is race else 1000)
    shared, names = load()
    if "--count" in sys.argv:
        print(json.dumps([count(shared, source) for source in json.load(sys.stdin)]))
    else:
        print(json.dumps({name: measure(shared, shared[name]) for name in names}))


main()
