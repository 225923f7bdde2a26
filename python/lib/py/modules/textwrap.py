"""Wrapping and indenting text."""
import _library


def dedent(text):
    lines = [line if line.strip(" \t") else "" for line in text.split("\n")]
    margins = [line[:len(line) - len(line.lstrip(" \t"))] for line in lines if line]
    margin = min(margins, default="")
    while not all(other.startswith(margin) for other in margins):
        margin = margin[:-1]
    return "\n".join(line[len(margin):] for line in lines)


def indent(text, prefix, predicate=None):
    wanted = predicate or str.strip
    return "".join(prefix + line if wanted(line) else line for line in text.splitlines(keepends=True))


def _is_letter(character):
    return character.isalpha() or character == "_"


def _may_break(word, at):
    """Says whether a word may break before an index: after a hyphen among letters, or on either side of a dash."""
    before, after = word[:at], word[at:]
    if after.startswith("--") and after.lstrip("-")[:1].isalnum():
        return before[-1].isalnum() or before[-1] in "_!\"'&.,?"
    if before.endswith("--"):
        start = len(before.rstrip("-"))
        return after[0] != "-" and start > 0 and _may_break(word, start)
    # Each side needs two letters, which may have a hyphen between them.
    shapes = ["".join("a" if _is_letter(character) else character for character in side) for side in (before[-4:], after[:3])]
    return shapes[0].endswith(("aa-", "a-a-")) and shapes[1].startswith(("aa", "a-a"))


class TextWrapper:
    def __init__(self, width=70, initial_indent="", subsequent_indent="", expand_tabs=True, replace_whitespace=True,
                 fix_sentence_endings=False, break_long_words=True, drop_whitespace=True, break_on_hyphens=True, tabsize=8, *,
                 max_lines=None, placeholder=" [...]"):
        if fix_sentence_endings:
            _library.refuse("fix_sentence_endings")
        self.width = width
        self.initial_indent = initial_indent
        self.subsequent_indent = subsequent_indent
        self.expand_tabs = expand_tabs
        self.replace_whitespace = replace_whitespace
        self.break_long_words = break_long_words
        self.drop_whitespace = drop_whitespace
        self.break_on_hyphens = break_on_hyphens
        self.tabsize = tabsize
        self.max_lines = max_lines
        self.placeholder = placeholder

    def _pieces(self, text):
        """Cuts the text into words, parts of words and runs of space."""
        import itertools
        pieces = []
        if self.expand_tabs:
            text = text.expandtabs(self.tabsize)
        for is_space, run in itertools.groupby(text, lambda character: character in " \t\n\r\v\f"):
            run = "".join(run)
            if is_space:
                pieces.append(" " * len(run) if self.replace_whitespace else run)
                continue
            cuts = [at for at in range(1, len(run)) if _may_break(run, at)] if self.break_on_hyphens and "-" in run else []
            pieces += [run[start:end] for start, end in zip([0] + cuts, cuts + [len(run)])]
        return pieces

    def _take_line(self, pieces, room):
        line = []
        left = room
        while pieces and len(pieces[0]) <= left:
            left -= len(pieces[0])
            line.append(pieces.pop(0))
        if pieces and len(pieces[0]) > room:
            word = pieces[0]
            if self.break_long_words and (left or room <= 0):
                end = left if room > 0 else 1
                hyphen = word.rfind("-", 0, end)
                if self.break_on_hyphens and hyphen > 0 and word[:hyphen].strip("-"):
                    end = hyphen + 1
                line.append(word[:end])
                pieces[0] = word[end:]
            elif not line:
                line.append(pieces.pop(0))
        if self.drop_whitespace and line and not line[-1].strip():
            line.pop()
        return line

    def wrap(self, text):
        if self.width <= 0:
            raise ValueError(f"invalid width {self.width!r} (must be > 0)")
        pieces = self._pieces(text)
        lines = []
        while pieces:
            margin = self.subsequent_indent if lines else self.initial_indent
            room = self.width - len(margin)
            if lines and self.drop_whitespace and not pieces[0].strip():
                pieces.pop(0)
            line = self._take_line(pieces, room)
            overflows = "".join(pieces).strip() or len("".join(line)) > room
            if line and overflows and self.max_lines is not None and len(lines) + 1 >= self.max_lines:
                return self._cut_short(lines, margin, line)
            if line:
                lines.append(margin + "".join(line))
        return lines

    def _cut_short(self, lines, margin, line):
        while line and (not line[-1].strip() or len(margin + "".join(line) + self.placeholder) > self.width):
            line.pop()
        if line:
            return lines + [margin + "".join(line) + self.placeholder]
        if lines and len(lines[-1].rstrip() + self.placeholder) <= self.width:
            return lines[:-1] + [lines[-1].rstrip() + self.placeholder]
        if len(margin + self.placeholder.lstrip()) > self.width:
            raise ValueError("placeholder too large for max width")
        return lines + [margin + self.placeholder.lstrip()]

    def fill(self, text):
        return "\n".join(self.wrap(text))


def wrap(text, width=70, **kwargs):
    return TextWrapper(width, **kwargs).wrap(text)


def fill(text, width=70, **kwargs):
    return TextWrapper(width, **kwargs).fill(text)


def shorten(text, width, **kwargs):
    return fill(" ".join(text.split()), width, max_lines=1, **kwargs)
