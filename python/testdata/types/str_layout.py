def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


print(["é".center(4), "ab".center(5, "*"), "a".center(4, "é"), "a".ljust(3, "."), "a".rjust(3), "abc".ljust(1), "-5".zfill(4), "".zfill(2)])
print(["a\tbc\td".expandtabs(), "a\tb".expandtabs(3), "abc".translate(str.maketrans("ab", "xy", "c")), "abc".translate({97: "--", 98: None})])
print(str.maketrans({"a": 1}), repr("it's"), repr('"\''), repr("\x00\x7f\x80é\u200b\U0001f600\\"), ascii("é世😀"), str(), str(1), str(object=[]))
attempt(lambda: "a".center(3, "ab"))
attempt(lambda: "a".ljust("3"))
attempt(lambda: "a".center(3, 1))
attempt(lambda: str.maketrans("a", "bc"))
attempt(lambda: "a".translate({97: 1.5}))
