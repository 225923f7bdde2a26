"""The simulated interpreter, on a simulated Linux."""
import sys


def python_implementation():
    return "CPython"


def python_version_tuple():
    return tuple(map(str, sys.version_info[:3]))


def python_version():
    return ".".join(python_version_tuple())


def system():
    return "Linux"


def machine():
    return "x86_64"


processor = machine


def platform(aliased=False, terse=False):
    return f"{system()}-{machine()}"


def node():
    return "gilscope"
