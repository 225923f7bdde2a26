import textwrap

text = "A well-known rule -- only one thread runs at a time--keeps the interpreter's reference-counting safe.  Supercalifragilistic."
for width in 7, 12, 25, 40:
    print(textwrap.wrap(text, width))
print(textwrap.fill(text, 30, initial_indent="* ", subsequent_indent="  ", max_lines=3))
print(textwrap.wrap(text, 9, break_long_words=False, break_on_hyphens=False), textwrap.shorten(text, 28), textwrap.wrap(""))
print(textwrap.indent(textwrap.dedent("""\
    first
      second

    third
    """), "> "))
