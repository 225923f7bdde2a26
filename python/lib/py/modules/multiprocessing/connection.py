"""The two ends of a pipe."""

import _multiprocessing
import _thread
import time
from _multiprocessing import dump, load
from threading import _deadline, _left


class Connection:
    """Keeps its outgoing pipe open, even if it only reads, so that the other end can tell when it has gone."""

    def __init__(self, incoming, outgoing, readable=True, writable=True):
        self._incoming, self._outgoing, self.readable, self.writable, self.closed = incoming, outgoing, readable, writable, False
        outgoing.hold(1)

    def __reduce__(self):
        self._check(True, "")
        self._outgoing.hold(1, True)
        return _arrived, (self._incoming, self._outgoing, self.readable, self.writable)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def _check(self, allowed, otherwise):
        if self.closed:
            raise OSError("handle is closed")
        if not allowed:
            raise OSError(f"connection is {otherwise}")

    def close(self):
        if not self.closed:
            self.closed = True
            self._outgoing.hold(-1)

    def send(self, obj):
        self._check(self.writable, "read-only")
        message = dump(obj)
        if not self._incoming.hold(0):
            raise BrokenPipeError(32, "Broken pipe")
        self._outgoing.send(message)
        self._outgoing.drain()

    def recv(self):
        self._check(self.readable, "write-only")
        return load(self._incoming.receive())

    def send_bytes(self, buf, offset=0, size=None):
        self.send(bytes(buf[offset:][:size]))

    def recv_bytes(self):
        return self.recv()

    def poll(self, timeout=0.0):
        self._check(self.readable, "write-only")
        try:
            return self._incoming.receive(timeout, True) is not None
        except EOFError:
            return True


def _arrived(incoming, outgoing, readable, writable):
    connection = Connection(incoming, outgoing, readable, writable)
    outgoing.hold(-1, True)
    return connection


def Pipe(duplex=True):
    capacity = 212992 if duplex else 65536  # of a pair of sockets, and of a pipe
    one, other = _multiprocessing.Pipe(capacity), _multiprocessing.Pipe(capacity)
    for pipe in one, other:
        _thread.name_after(pipe, pipe, ".recv()")
    return Connection(one, other, writable=duplex), Connection(other, one, readable=duplex)


def wait(object_list, timeout=None):
    deadline = _deadline(timeout)
    while True:
        ready = [connection for connection in object_list if connection.poll()]
        if ready or _left(deadline) == 0:
            return ready
        time.sleep(0.001)


def __getattr__(name):
    import _library

    if name in ("Client", "Listener"):
        _library.refuse("multiprocessing.connection." + name)
    _library.missing(__name__, name)
