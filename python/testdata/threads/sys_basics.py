import os
import sys

print(sys.version_info >= (2, 7), sys.version_info.major == int(sys.version[0]), sys.maxsize, sys.byteorder, len(sys.argv))
print(sys.getrecursionlimit(), sys.modules["os"] is os, sys.float_info.epsilon, sys.implementation.name, sys.exc_info())
try:
    [][0]
except IndexError as error:
    print(sys.exc_info()[:2], sys.exception() is error)
print(os.cpu_count() >= 1, os.getpid() != os.getppid(), os.name, os.getenv("NO_SUCH_VARIABLE", "unset"))
