# -*- coding: utf-8 -*-
"""Programs for the recorder's tests, for Python 2.7 and 3. The argument names one."""
import ctypes
import gc
import os
import socket
import subprocess
import sys
import threading
import time

try:
    import queue
except ImportError:
    import Queue as queue


def run(*works):
    threads = [threading.Thread(target=work, name=name) for name, work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def mixed():
    """One thread of each kind."""
    if sys.version_info[0] == 2:
        sys.setcheckinterval(300)
    else:
        sys.setswitchinterval(0.001)
    done, jobs = [], queue.Queue()
    near, far = socket.socketpair()
    text = ctypes.create_string_buffer(b"a" * 4000000)
    same = ctypes.create_string_buffer(text.value)
    compare = ctypes.CDLL(None).strverscmp

    def spin():
        while not done:
            pass

    def nap():
        for _ in range(20):
            time.sleep(0.002)  # naps
        gc.collect()
        jobs.put(None)
        far.send(b"x")
        done.append(True)

    def crunch():
        for _ in range(10):
            compare(text, same)

    def take():
        jobs.get()  # takes

    run(("spin", spin), ("crunch", crunch), ("take", take), ("read", lambda: near.recv(1)), ("打盹", nap))


def calls():
    """Gives up the GIL as often as the second argument says."""
    call = ctypes.CDLL(None).getpid

    def work():
        for _ in range(int(sys.argv[2])):
            call()

    run(("caller", work))


def worker():
    run(("worker", lambda: time.sleep(0.001)))


def family():
    """A forked child that starts a thread, a new Python, and a program that is no Python."""
    worker()
    child = os.fork()
    if child == 0:
        worker()
        os._exit(0)
    os.waitpid(child, 0)
    subprocess.check_call([sys.executable, __file__, "worker"], close_fds=True)
    subprocess.check_call(["true"])


def subinterpreter():
    import _interpreters

    def host():
        own = _interpreters.create()
        _interpreters.run_string(own, "import time; time.sleep(0.01)")
        _interpreters.destroy(own)

    run(("host", host))


def many_threads():
    for number in range(1500):
        run(("request-%d" % number, int))


def daemons():
    """Ends while daemon threads still come and go."""
    def nap():
        while True:
            time.sleep(0)

    for _ in range(4):
        thread = threading.Thread(target=nap)
        thread.daemon = True
        thread.start()
    time.sleep(0.01)


def crash():
    worker()
    ctypes.string_at(0)


def patient():
    """Waits for its input to close."""
    sys.stdin.read()
    print("still here")


globals()[sys.argv[1]]()
