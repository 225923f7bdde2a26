"""A program here has no command line, so parsing it gives each option's default."""
import sys

import _library


class Namespace:
    def __init__(self, **kwargs):
        for name, value in kwargs.items():
            setattr(self, name, value)

    def __repr__(self):
        return f"Namespace({', '.join(f'{name}={value!r}' for name, value in self.__dict__.items())})"

    def __eq__(self, other):
        return self.__dict__ == other.__dict__ if isinstance(other, Namespace) else NotImplemented

    def __contains__(self, name):
        return name in self.__dict__


class HelpFormatter:
    pass


ArgumentDefaultsHelpFormatter = RawDescriptionHelpFormatter = RawTextHelpFormatter = HelpFormatter


class BooleanOptionalAction:
    pass


class ArgumentParser:
    def __init__(self, prog=None, usage=None, description=None, epilog=None, formatter_class=None, add_help=True, allow_abbrev=True,
                 **others):
        _library.refuse_any(others)
        self.prog = prog or sys.argv[0]
        self.description = description
        self._defaults = {}
        self._types = {}
        self._required = []

    def add_argument(self, *names, action="store", nargs=None, const=None, default=None, type=None, choices=None, required=False,
                     help=None, metavar=None, dest=None, version=None):
        if action in ("help", "version"):
            return
        is_positional = not names[0].startswith("-")
        if dest is None:
            name = next((name for name in names if name.startswith("--")), names[0])
            dest = name if is_positional else name.lstrip("-").replace("-", "_")
        if required or is_positional and nargs not in ("?", "*"):
            self._required.append(names[0])
        if default is None:
            default = [] if is_positional and nargs == "*" else {"store_true": False, "store_false": True}.get(action)
        self._defaults.setdefault(dest, default)
        self._types.setdefault(dest, type)

    def add_argument_group(self, title=None, description=None):
        return self

    def add_mutually_exclusive_group(self, required=False):
        if required:
            self._required.append("a group")
        return self

    def set_defaults(self, **kwargs):
        self._defaults.update(kwargs)

    def get_default(self, dest):
        return self._defaults.get(dest)

    def parse_args(self, args=None, **others):
        _library.refuse_any(others)
        if self._required or (sys.argv[1:] if args is None else args):
            _library.refuse(f"parse_args({self._required or args})")
        values = Namespace()
        for dest, default in self._defaults.items():
            convert = self._types.get(dest)
            setattr(values, dest, convert(default) if convert and isinstance(default, str) else default)
        return values

    def parse_known_args(self, args=None, **others):
        return self.parse_args(args, **others), []
