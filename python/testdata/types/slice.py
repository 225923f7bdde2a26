def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Echo:
    def __getitem__(self, key):
        return key


s = slice(1, None, -1)
print(s, slice(3), s.start, s.stop, s.step, s.indices(5), slice(-9, 9).indices(3), s == slice(1, None, -1), Echo()[1:2, ::3, ...], "abc"[s])
attempt(lambda: slice())
attempt(lambda: s.indices(-1))
