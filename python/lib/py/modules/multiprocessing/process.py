"""A process as its parent sees it, and what it does first and last."""

import _multiprocessing
import _thread
import atexit
import os
import sys
import threading

_chosen = None  # the default start method, once it has been set or used
_server, _server_lock = None, _thread.InnerLock()
_parent, _children, _numbers = None, {}, iter(range(1, 1 << 62))
# It is true while a new process runs the program's top level.
_importing = False
# What must be done before this process ends: the first are called before its children are joined, and the others after.
_closers, _drainers = {}, {}
_starting = threading.local()

_UNGUARDED = """
        An attempt has been made to start a new process before the
        current process has finished its bootstrapping phase.

        Unless the start method is fork, each process runs the top level of the program again.
        So start processes only under this line:

            if __name__ == '__main__':
"""


def _default_method():
    global _chosen
    _chosen = _chosen or _multiprocessing.default_method()
    return _chosen


def _check_inherited(thing):
    """Fails unless the thing is being pickled for a process that is starting."""
    if not getattr(_starting, "now", False):
        raise RuntimeError(f"{type(thing).__name__} objects should only be shared between processes through inheritance")


def _fork_server():
    global _server
    with _server_lock:
        if _server is None:
            pid = _multiprocessing.start("server", _multiprocessing.dump(None), "forkserver", "forkserver", True)
            if _multiprocessing.join(pid, None):
                raise EOFError("unexpected EOF")
            _server = pid
    return _server


class BaseProcess:
    _start_method = None
    _obituaries = None  # a pipe that gets its pid when it ends

    def __init__(self, group=None, target=None, name=None, args=(), kwargs=None, *, daemon=None):
        assert group is None, "group argument must be None for now"
        self._identity = _current._identity + (next(_numbers),)
        self._name = name or type(self).__name__ + "-" + ":".join(map(str, self._identity))
        self._target, self._args, self._kwargs = target, tuple(args), dict(kwargs or {})
        self._daemonic = _current.daemon if daemon is None else daemon
        self._parent_pid, self._parent_name = os.getpid(), _current.name
        self._pid, self._closed = None, False

    def __repr__(self):
        code = None if self._closed or self._parent_pid != os.getpid() else self.exitcode
        state = "closed" if self._closed else "initial" if self._pid is None else "started" if code is None else "stopped"
        words = [type(self).__name__, f"name={self._name!r}"]
        if self._pid is not None and self is not _current and not self._closed:
            words.append(f"pid={self._pid}")
        words += [f"parent={self._parent_pid}", state]
        if code is not None:
            words.append("exitcode=" + {-2: "-SIGINT", -9: "-SIGKILL", -15: "-SIGTERM"}.get(code, str(code)))
        return "<" + " ".join(words) + " daemon" * bool(self._daemonic) + ">"

    def _check_open(self):
        if self._closed:
            raise ValueError("process object is closed")

    def run(self):
        if self._target:
            self._target(*self._args, **self._kwargs)

    def start(self):
        self._check_open()
        assert self._pid is None, "cannot start a process twice"
        assert self._parent_pid == os.getpid(), "can only start a process object created by current process"
        assert not _current.daemon, "daemonic processes are not allowed to have children"
        method, entry, server = self._start_method or _default_method(), self, 0
        if method != "fork":
            if _importing:
                raise RuntimeError(_UNGUARDED)
            _starting.now = True
            try:
                entry = _multiprocessing.dump((self._name, _chosen, _multiprocessing.dump(self)))
            finally:
                _starting.now = False
        if method == "forkserver":
            server = _fork_server()
        group = self._name.rstrip("0123456789:").rstrip("-_ #") or self._name
        self._pid = _multiprocessing.start(method, entry, self._name, group, self._daemonic, server, self._obituaries)
        self._target, self._args, self._kwargs = None, (), {}
        _children[self] = None

    def join(self, timeout=None):
        self._check_open()
        assert self._parent_pid == os.getpid(), "can only join a child process"
        assert self._pid is not None, "can only join a started process"
        if _multiprocessing.join(self._pid, timeout) is not None:
            _children.pop(self, None)

    def is_alive(self):
        self._check_open()
        if self is _current:
            return True
        assert self._parent_pid == os.getpid(), "can only test a child process"
        return self._pid is not None and self.exitcode is None

    def _signal(self, number, method):
        self._check_open()
        if self._pid is None:
            raise AttributeError(f"'NoneType' object has no attribute '{method}'")
        _multiprocessing.kill(self._pid, number)

    def interrupt(self):
        self._signal(2, "interrupt")

    def terminate(self):
        self._signal(15, "terminate")

    def kill(self):
        self._signal(9, "kill")

    def close(self):
        if not self._closed and self.is_alive():
            raise ValueError("Cannot close a process while it is still running. You should first call join() or terminate().")
        _children.pop(self, None)
        self._closed = True

    @property
    def exitcode(self):
        self._check_open()
        return None if self._pid is None or self is _current else _multiprocessing.join(self._pid, 0)

    @property
    def ident(self):
        self._check_open()
        return os.getpid() if self is _current else self._pid

    pid = ident

    @property
    def name(self):
        return self._name

    @name.setter
    def name(self, name):
        assert isinstance(name, str), "name must be a string"
        self._name = name

    @property
    def daemon(self):
        return self._daemonic

    @daemon.setter
    def daemon(self, daemonic):
        assert self._pid is None, "process has already started"
        self._daemonic = daemonic

    @property
    def sentinel(self):
        import _library

        _library.refuse("Process.sentinel")

    authkey = sentinel

    def _bootstrap(self):
        global _current, _parent
        _current, self._pid = self, os.getpid()
        _parent = _OtherProcess(self._parent_name, self._parent_pid)
        try:
            self.run()
        except SystemExit as leaving:
            if leaving.code is None or isinstance(leaving.code, int):
                return leaving.code or 0
            sys.stderr.write(f"{leaving.code}\n")
            return 1
        except BaseException as error:
            _thread.report(error, f"Process {self._name}:\n")
            return 1
        finally:
            atexit._run_exitfuncs()
            threading._shutdown()
        return 0


class _MainProcess(BaseProcess):
    def __init__(self, name="MainProcess"):
        self._identity, self._name, self._daemonic = (), name, False
        self._parent_pid, self._pid, self._closed = None, os.getpid(), False


class _OtherProcess(_MainProcess):
    """The parent, as its child sees it."""

    def __init__(self, name, pid):
        _MainProcess.__init__(self, name)
        self._pid = pid

    def is_alive(self):
        return _multiprocessing.kill(self._pid, 0)


_current = _MainProcess()


def current_process():
    return _current


def parent_process():
    return _parent


def active_children():
    for child in list(_children):
        if child.exitcode is not None:
            _children.pop(child, None)
    return list(_children)


def _finish():
    for close in list(_closers):
        close()
    for child in active_children():
        if child.daemon:
            child.terminate()
    for child in active_children():
        child.join()
    for drain in list(_drainers):
        drain()


atexit.register(_finish)


def _import_program(name):
    global _importing
    import builtins

    main = sys.modules[name] = sys.modules["__mp_main__"] = sys.modules["__main__"] = type(builtins)("__main__")
    main.__name__ = name
    _importing = True
    try:
        _multiprocessing.run_program()
    finally:
        _importing = False


def _forget_parent():
    """Drops, in a copy of a process, what belongs only to the original."""
    global _numbers, _server
    _numbers, _server = iter(range(1, 1 << 62)), None
    for table in _children, _closers, _drainers, atexit._calls:
        table.clear()
    atexit.register(_finish)
    threading._after_fork()
    os._noise = None
    for module, source in ("random", "_inst"), ("uuid", "_source"):
        if module in sys.modules:
            getattr(sys.modules[module], source).seed()


def _begin(method, entry):
    """Is the life of a new process, and returns its exit code."""
    global _chosen
    if method in ("fork", "forkserver"):
        _forget_parent()
    if method == "server":
        _import_program("__mp_main__")
        return 0
    if method == "interpreter":
        function, args = _multiprocessing.load(entry)
        function(*args)
        return 0
    if method != "fork":
        _current.name, _chosen, pickled = _multiprocessing.load(entry)
        if method == "spawn":
            _import_program("__mp_main__")
        entry = _multiprocessing.load(pickled)
    return entry._bootstrap()
