def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


print("é世".encode(), "é".encode("latin-1"), "a".encode("ascii"), "é".encode("ascii", "ignore"), "é".encode("ASCII", errors="replace"))
print(b"\xc3\xa9".decode(), b"\xe9".decode("iso-8859-1"), str(b"ab", "utf8"), str(b"ab"), ascii(b"a\xff\xe4\xb8".decode("utf-8", "replace")))
print("é".encode("ascii", "backslashreplace"), "é".encode("ascii", "xmlcharrefreplace"), b"a\xffb".decode(errors="ignore"))
attempt(lambda: "aé".encode("ascii"))
attempt(lambda: "a世界".encode("latin1"))
attempt(lambda: b"\xff".decode())
attempt(lambda: b"a\xe4\xb8".decode())
attempt(lambda: b"\xc3a".decode())
attempt(lambda: b"\xe9".decode("ascii"))
attempt(lambda: str("a", "utf-8"))
attempt(lambda: "a".encode(1))
try:
    b"a\xff".decode()
except UnicodeDecodeError as error:
    print(error.encoding, error.object, error.start, error.end, error.reason)
