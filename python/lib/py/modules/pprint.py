"""Printing nested data, with one item a line where the whole does not fit."""
import sys

import _library

_BRACKETS = {list: "[]", tuple: "()", dict: "{}", set: "{}", frozenset: ("frozenset({", "})")}


def _sorted(items, key=lambda item: item):
    try:
        return sorted(items, key=key)
    except TypeError:
        kinds = sorted({str(type(key(item))) for item in items})
        groups = [[item for item in items if str(type(key(item))) == kind] for kind in kinds]
        return list(items) if len(groups) == 1 else [item for group in groups for item in _sorted(group, key)]


class PrettyPrinter:
    def __init__(self, indent=1, width=80, depth=None, stream=None, *, compact=False, sort_dicts=True, underscore_numbers=False):
        self._indent = indent
        self._width = width
        self._depth = depth
        self._stream = stream
        self._compact = compact
        self._sort_dicts = sort_dicts
        self._underscores = underscore_numbers

    def pprint(self, object):
        (sys.stdout if self._stream is None else self._stream).write(self.pformat(object) + "\n")

    def pformat(self, object):
        return self._layout(object, 0, 0, ())

    def _pairs(self, mapping):
        return _sorted(mapping.items(), lambda pair: pair[0]) if self._sort_dicts else list(mapping.items())

    def _flat(self, value, parents):
        kind = type(value)
        if kind is int and self._underscores:
            return f"{value:_}"
        if kind not in (list, tuple, dict) or not value:
            return repr(value)
        if id(value) in parents:
            return f"<Recursion on {kind.__name__} with id={id(value)}>"
        inside = (*parents, id(value))
        if self._depth and len(parents) >= self._depth:
            text = "..."
        elif kind is dict:
            text = ", ".join(f"{self._flat(key, inside)}: {self._flat(item, inside)}" for key, item in self._pairs(value))
        else:
            text = ", ".join(self._flat(item, inside) for item in value)
        return _BRACKETS[kind][0] + text + "," * (kind is tuple and len(value) == 1) + _BRACKETS[kind][1]

    def _layout(self, value, column, reserved, parents):
        """Words a value that starts at a column, and must leave some room after its last line."""
        text = self._flat(value, parents)
        kind = type(value)
        if column + len(text) + reserved <= self._width or id(value) in parents:
            return text
        inside = (*parents, id(value))
        if kind is str:
            return self._string(value, column, reserved, not parents)
        if hasattr(kind, "__dataclass_fields__"):
            import dataclasses
            pairs = [(field.name + "=", getattr(value, field.name)) for field in dataclasses.fields(value) if field.repr]
            return kind.__name__ + "(" + self._column(pairs, column + len(kind.__name__) + 1, reserved + 1, inside) + ")"
        if kind not in _BRACKETS or not value:
            if kind is bytes or kind.__module__ in ("collections", "types"):
                _library.refuse(f"pprint({kind.__name__})")
            return text
        opening, closing = _BRACKETS[kind]
        if kind is tuple and len(value) == 1:
            closing = ",)"
        column += len(opening) - 1 + self._indent
        reserved += len(closing)
        if kind is dict:
            body = self._column([(self._flat(key, inside) + ": ", item) for key, item in self._pairs(value)], column, reserved, inside)
        else:
            items = value if kind in (list, tuple) else _sorted(value)
            body = (self._rows if self._compact else self._column)([("", item) for item in items], column, reserved, inside)
        return opening + " " * (self._indent - 1) + body + closing

    def _column(self, pairs, column, reserved, parents):
        lines = []
        for number, (label, item) in enumerate(pairs, 1):
            lines.append(label + self._layout(item, column + len(label), reserved if number == len(pairs) else 1, parents))
        return (",\n" + " " * column).join(lines)

    def _rows(self, pairs, column, reserved, parents):
        rows = []
        is_open = False
        for number, (_, item) in enumerate(pairs, 1):
            after = reserved if number == len(pairs) else 1
            text = self._flat(item, parents)
            room = self._width - column - 1 - (after if number == len(pairs) else 0)
            if is_open and len(rows[-1]) + 2 + len(text) <= room:
                rows[-1] += ", " + text
            else:
                is_open = len(text) <= room
                rows.append(text if is_open else self._layout(item, column, after, parents))
        return (",\n" + " " * column).join(rows)

    def _string(self, value, column, reserved, outermost):
        import re
        column += outermost
        reserved += outermost
        chunks = []
        lines = value.splitlines(keepends=True)
        for line_number, line in enumerate(lines, 1):
            words = re.findall(r"\S+\s*|\s+", line)
            chunks.append("")
            for number, word in enumerate(words, 1):
                is_last = line_number == len(lines) and number == len(words)
                if chunks[-1] and column + len(repr(chunks[-1] + word)) + reserved * is_last > self._width:
                    chunks.append("")
                chunks[-1] += word
        if len(chunks) < 2:
            return repr(value)
        text = ("\n" + " " * column).join(map(repr, chunks))
        return f"({text})" if outermost else text


def pformat(object, indent=1, width=80, depth=None, **options):
    return PrettyPrinter(indent, width, depth, **options).pformat(object)


def pprint(object, stream=None, indent=1, width=80, depth=None, **options):
    PrettyPrinter(indent, width, depth, stream, **options).pprint(object)


def pp(object, *args, sort_dicts=False, **kwargs):
    pprint(object, *args, sort_dicts=sort_dicts, **kwargs)
