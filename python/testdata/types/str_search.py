def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


s = "héllo wörld, hello 世界"
print(len(s), s[1], s[-1], s[2:8], s[::-1], s[::3], s.find("l"), s.rfind("l"), s.find("世"), s.find("l", 4), s.find("x"), s.count("l"))
print(s.index("w"), s.rindex("o"), s.count(""), s.find("", 50), s.find("", len(s)), s.count("l", -8, -1), s.find("l", None, 3))
print(s.startswith("hé"), s.startswith(("x", "h")), s.endswith("界"), s.startswith("llo", 2), s.endswith("llo", 0, 5), "wö" in s, "" in s)
print("a" < "b" < "é" < "世", "a" * 3, 2 * "ab", "a" * -1, "a" + "é", max(s), list("aé"), list(reversed("aé")), "abc".startswith("", 4))
attempt(lambda: s.index("x"))
attempt(lambda: s[100])
attempt(lambda: s["a"])
attempt(lambda: s.find(1))
attempt(lambda: s.startswith(1))
attempt(lambda: s.startswith((1,)))
attempt(lambda: 1 in s)
attempt(lambda: s + 1)
attempt(lambda: s * 1.5)
attempt(lambda: s.find("a", "b"))
