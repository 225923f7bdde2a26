"""Adds this interpreter's names to the table on standard input, and prints it."""
import collections
import importlib
import pkgutil
import sys
import threading
import types
import warnings

MODULES = """
    __future__ _thread abc argparse asyncio atexit bisect builtins collections collections.abc concurrent
    concurrent.futures contextlib contextvars copy ctypes ctypes.util dataclasses datetime enum functools hashlib
    heapq inspect io itertools json json.decoder logging logging.handlers math multiprocessing multiprocessing.dummy
    multiprocessing.pool numbers operator os os.path platform pprint queue random re secrets signal statistics string sys
    sysconfig textwrap threading time timeit traceback types typing uuid warnings
    decimal dis unittest urllib urllib.parse
""".split()
# Instances whose classes, or some of whose attributes, no module shows.
EXAMPLES = [{}.keys(), {}.values(), {}.items(), sys.stdout, sys.version_info, sys.flags, sys.float_info,
            threading.RLock(), threading.Thread(), sys.implementation]

table = collections.defaultdict(set)


def add_class(cls):
    names = set(dir(cls))
    for base in cls.__mro__:
        assigned = vars(base).get("__static_attributes__")
        if isinstance(assigned, tuple):
            names.update(assigned)
    for root in BaseException, object:
        if cls is not root and issubclass(cls, root):
            names -= set(dir(root))
    table["." + cls.__name__] |= names - {"__module__", "__slots__", "__firstlineno__", "__static_attributes__"}


def add_module(name):
    module = importlib.import_module(name)
    table[name].update(info.name for info in pkgutil.iter_modules(getattr(module, "__path__", [])))
    for attribute in dir(module):
        table[name].add(attribute)
        value = getattr(module, attribute, None)
        if isinstance(value, type) and not isinstance(value, types.GenericAlias):
            add_class(value)


warnings.simplefilter("ignore")
for line in sys.stdin:
    owner, _, names = line.partition(":")
    table[owner].update(names.split())
table[""] |= sys.stdlib_module_names
for name in MODULES:
    add_module(name)
for example in EXAMPLES:
    add_class(type(example))
    table["." + type(example).__name__].update(getattr(example, "__dict__", ()))
for owner, names in sorted(table.items()):
    if names:
        print(owner + ":", *sorted(names))
