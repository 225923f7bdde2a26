"""Files in memory."""
import _thread

import _library


class _Memory:
    def __init__(self, content):
        self._content = content
        self._empty = content[:0]
        self._position = 0
        self._lock = _thread.InnerLock()
        self.closed = False

    def _check(self):
        if self.closed:
            raise ValueError("I/O operation on closed file" + "." * isinstance(self, BytesIO))

    def __enter__(self):
        self._check()
        return self

    def __exit__(self, *details):
        self.close()

    def __iter__(self):
        return self

    def __next__(self):
        line = self.readline()
        if not line:
            raise StopIteration
        return line

    def close(self):
        self.closed = True

    def flush(self):
        pass

    def isatty(self):
        return False

    def readable(self):
        return True

    writable = seekable = readable

    def getvalue(self):
        self._check()
        return self._content

    def tell(self):
        self._check()
        return self._position

    def seek(self, offset, whence=0, /):
        self._check()
        if offset < 0 and whence == 0:
            raise ValueError(f"Negative seek position {offset}")
        self._position = max(0, (0, self._position, len(self._content))[whence] + offset)
        return self._position

    def truncate(self, size=None, /):
        size = self.tell() if size is None else size
        self._content = self._content[:size]
        return size

    def read(self, size=-1, /):
        start = self.tell()
        data = self._content[start:] if size is None or size < 0 else self._content[start:start + size]
        self._position += len(data)
        return data

    def readline(self, size=-1, /):
        end = self._content.find(self._newline, self._position) + 1 or len(self._content)
        length = max(0, end - self._position)
        return self.read(length if size is None or size < 0 else min(size, length))

    def readlines(self):
        return list(self)

    def writelines(self, lines, /):
        for line in lines:
            self.write(line)

    def write(self, data, /):
        self._check()
        if not isinstance(data, type(self._empty)):
            raise TypeError(self._complaint % type(data).__name__)
        with self._lock:  # CPython's write is atomic
            start = self._position
            self._position += len(data)
            content = self._content
            self._content = content[:start] + self._zero * (start - len(content)) + data + content[self._position:]
        return len(data)


class StringIO(_Memory):
    _newline = "\n"
    _zero = "\0"
    _complaint = "string argument expected, got '%s'"

    def __init__(self, initial_value="", newline="\n"):
        if newline != "\n":
            _library.refuse(f"StringIO(newline={newline!r})")
        super().__init__(initial_value or "")


class BytesIO(_Memory):
    _newline = b"\n"
    _zero = b"\0"
    _complaint = "a bytes-like object is required, not '%s'"

    def __init__(self, initial_bytes=b""):
        super().__init__(initial_bytes)


StringIO.__module__ = BytesIO.__module__ = "_io"
SEEK_SET, SEEK_CUR, SEEK_END = range(3)
