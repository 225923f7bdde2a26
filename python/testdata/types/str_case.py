for s in ("hello World", "HELLO", "Hello World", "they're 3rd", "straße", "ΟΔΟΣ", "ǆa", "", "123", "²", "½", "a1", " \t", "_x", "中", "a\n"):
    print([s.upper(), s.lower(), s.title(), s.capitalize(), s.swapcase(), s.casefold()])
    print(s.isalpha(), s.isdigit(), s.isdecimal(), s.isnumeric(), s.isalnum(), s.isspace(), s.isupper(), s.islower(), s.istitle())
    print(s.isidentifier(), s.isprintable(), s.isascii())
long = "ΟΔΟΣ they're é" * 9000
print([f(long) == " ".join(map(f, long.split(" "))) for f in (str.upper, str.lower, str.title, str.swapcase, str.casefold)])
