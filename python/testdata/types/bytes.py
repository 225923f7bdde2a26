def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


b = b"hello \xff world"
print(b, len(b), b[0], b[-3:], b[::-2], list(b[:2]), b + b"!", b"ab" * 2, 104 in b, b"lo" in b, b"a" < b"b", b"a" == "a", b.hex(), b[:3].hex(":"))
print(bytes(), bytes(3), bytes([1, 2]), bytes("é", "utf-8"), bytes(range(3)), bytes.fromhex("01 fF"), b"it's", {b"a": 1}[b"a"])
print(b.split(), b.split(b"o"), b.upper(), b.title(), b.find(b"w"), b.find(255), b.count(b"l"), b.replace(b"l", b"L"), b.startswith(b"he"))
print(b"\xa0 a ".strip(), b",".join([b"a", b"b"]), b"a\nb\x0bc".splitlines(), b.partition(b" "), b"\xe9".isalpha(), b"12".isdigit(), b"a".center(3, b"*"))
print(b.translate(bytes.maketrans(b"lo", b"01"), b" "), b.translate(None, delete=b"l"))
attempt(lambda: bytes("a"))
attempt(lambda: bytes([256]))
attempt(lambda: bytes(-1))
attempt(lambda: bytes(1.5))
attempt(lambda: b + "a")
attempt(lambda: "a" in b)
attempt(lambda: b[99])
attempt(lambda: b.split("a"))
attempt(lambda: b"".join(["a"]))
attempt(lambda: b.index(b"z"))
attempt(lambda: bytes.fromhex("0g"))
attempt(lambda: b["a"])
