def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


print("a b  c".split(), " a b ".split(" "), "a,b,c".split(",", 1), "a,b,c".rsplit(",", 1), " a b c ".split(None, 1), " a b c ".rsplit(None, 1))
print("".split(), "".split(","), "a--b".split(sep="--"), "a b c".split(maxsplit=1), "a\nb\r\nc\x0b".splitlines(), "a\n\nb".splitlines(True))
print("a=b=c".partition("="), "a=b=c".rpartition("="), "a".partition("="), "a".rpartition("="), "-".join("abc"), "".join([]))
print(repr("  a ".strip()), repr("  a ".lstrip()), repr(" a\u3000".rstrip()), "xxayx".strip("xy"), "a.py".removesuffix(".py"), "ab".removeprefix("a"))
print("aaa".replace("a", "b", 2), "aé".replace("", "-"), "abc".replace("", "-", 2), ", ".join(str(n) for n in range(3)), "a".replace("a", "b", count=0))
attempt(lambda: "a".split(""))
attempt(lambda: "a".split(1))
attempt(lambda: "-".join([1]))
attempt(lambda: "-".join(["a", None]))
attempt(lambda: "-".join(1))
attempt(lambda: "a".partition(""))
attempt(lambda: "a".strip(1))
attempt(lambda: "a".replace(1, "b"))
attempt(lambda: "a".upper(1))
attempt(lambda: "a".split(x=1))
attempt(lambda: "a".join())
