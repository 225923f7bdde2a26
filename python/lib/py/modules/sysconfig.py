"""How the simulated interpreter was built."""
import sys

import _library


def get_config_var(name):
    if name != "Py_GIL_DISABLED":
        _library.refuse(f"sysconfig.get_config_var({name!r})")
    return int(not sys._is_gil_enabled()) if sys.version_info >= (3, 13) else None


def get_python_version():
    return "%d.%d" % sys.version_info[:2]
