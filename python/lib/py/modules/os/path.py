"""Paths as text. Whatever would look at a disk is refused."""

sep = "/"


def join(first, *parts):
    for part in parts:
        if part.startswith("/"):
            first = part
        else:
            first += part if not first or first.endswith("/") else "/" + part
    return first


def split(path):
    cut = path.rfind("/") + 1
    head = path[:cut]
    return head.rstrip("/") or head, path[cut:]


def basename(path):
    return split(path)[1]


def dirname(path):
    return split(path)[0]


def splitext(path):
    name = basename(path).lstrip(".")
    if "." not in name:
        return path, ""
    dot = path.rfind(".")
    return path[:dot], path[dot:]


def isabs(path):
    return path.startswith("/")


def __getattr__(name):
    import _library

    if name.startswith("_"):
        _library.missing(__name__, name)
    _library.refuse("os.path." + name)
