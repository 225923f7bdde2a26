import re


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


m = re.search(r"(?P<user>\w+)@(\w+)\.(com|org)(x)?", "écrire à bob@example.org now")
print(m, m.group(), m.group(1, 2), m["user"], m.groups(), m.groups(""), m.groupdict(), m.span(2), m.start(), m.end(4), m.lastindex, m.expand(r"\2"))
print(re.match("b", "ab"), re.fullmatch(r"\d+", "12"), re.findall(r"\d+", "a1b22"), re.findall(r"(\w)=(\d)", "a=1 b=2"), re.split(r"(,)\s*", "a, b"))
print(re.sub(r"(\w+) (?P<b>\w+)", r"\g<b>\n\1", "a b"), re.subn(r"\d", lambda m: m[0] * 2, "a12", count=1), re.escape("a.b c"), re.sub("x*", "-", "axb"))
print(re.findall(r"^\w", "a\nb", re.M), re.match("É.", "é\n", re.I | re.S), re.findall(r"(?<=\$)\d+(?!%)", "$5 6"), re.search(r"(.)\1", "abb"))
pattern = re.compile(r"\d + # digits", re.X)
print(pattern, pattern.pattern, pattern.flags, pattern.groups, pattern.match("a1", 1), [m.span() for m in pattern.finditer("1 22")], re.I | re.M)
print(re.findall(rb"\w+", b"a\xe9b"), re.match(r"(<)?a(?(1)>)$", "<a>"), re.findall(r"(?i)[a-c]+", "ABd"), re.findall(r"[\]\-x-z]", "]-y"))
for source in ("(", ")", "[a", "*", "a**", r"\q", "(?<=a+)b", "[z-a]", r"\1", "a{2,1}"):
    attempt(lambda: re.compile(source))
attempt(lambda: m.group(9))
attempt(lambda: re.match("a", 1))
attempt(lambda: re.match("a", b"a"))
attempt(lambda: re.sub("a", r"\2", "a"))
print(m.re.groupindex["user"], re.Pattern[str])
