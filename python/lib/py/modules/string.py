"""Sets of characters, and templates."""
ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase = ascii_lowercase.upper()
ascii_letters = ascii_lowercase + ascii_uppercase
digits = "0123456789"
octdigits = digits[:8]
hexdigits = digits + "abcdefABCDEF"
punctuation = "".join(chr(code) for code in range(33, 127) if not chr(code).isalnum())
whitespace = " \t\n\r\v\f"
printable = digits + ascii_letters + punctuation + whitespace


def capwords(s, sep=None):
    return (sep or " ").join(word.capitalize() for word in s.split(sep))


class Template:
    delimiter = "$"

    def __init__(self, template):
        self.template = template

    def _pieces(self):
        """Yields each piece of the text with its name: None for plain text, and "" for a bad placeholder."""
        rest = self.template
        while rest:
            plain, mark, rest = rest.partition(self.delimiter)
            yield plain, None
            if rest.startswith(self.delimiter):
                rest = rest[len(mark):]
                yield mark, None
            elif mark:
                braced = rest.startswith("{")
                after = rest[braced:].lstrip(ascii_letters + digits + "_")
                name = rest[braced:len(rest) - len(after)]
                if not name.isidentifier() or braced and not after.startswith("}"):
                    self._bad_at = len(self.template) - len(rest)
                    yield mark, ""
                else:
                    rest = after[braced:]
                    yield mark + ("{" + name + "}" if braced else name), name

    def _render(self, mapping, more, strict):
        parts = []
        for text, name in self._pieces():
            if name == "" and strict:
                lines = self.template[:self._bad_at].split("\n")
                raise ValueError(f"Invalid placeholder in string: line {len(lines)}, col {len(lines[-1])}")
            try:
                parts.append(str(more[name] if name in more else mapping[name]) if name else text)
            except KeyError:
                if strict:
                    raise
                parts.append(text)
        return "".join(parts)

    def substitute(self, mapping={}, /, **kws):
        return self._render(mapping, kws, True)

    def safe_substitute(self, mapping={}, /, **kws):
        return self._render(mapping, kws, False)

    def get_identifiers(self):
        return list({name: None for _, name in self._pieces() if name})
