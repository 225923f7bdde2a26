def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Logged:
    def __set_name__(self, owner, name):
        self.name = name

    def __get__(self, instance, owner):
        return self.name if instance is None else instance.__dict__[self.name] * 2

    def __set__(self, instance, value):
        instance.__dict__[self.name] = value


class Proxy:
    size = Logged()

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return name.upper()

    def __setattr__(self, name, value):
        print("setting", name)
        super().__setattr__(name, value)


class Slotted:
    __slots__ = ("x",)


p, s = Proxy(), Slotted()
p.size = 2
print(p.size, Proxy.size, p.other, hasattr(p, "_x"))
attempt(lambda: s.x)
attempt(lambda: setattr(s, "x", 1))
attempt(lambda: s.x)
attempt(lambda: setattr(s, "y", 1))
