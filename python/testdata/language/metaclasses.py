class Singleton(type):
    made = {}

    def __new__(meta, name, bases, members):
        members["title"] = name.upper()
        return super().__new__(meta, name, bases, members)

    def __call__(cls, *args):
        if cls not in cls.made:
            cls.made[cls] = super().__call__(*args)
        return cls.made[cls]


class Settings(metaclass=Singleton):
    def __init__(self, n):
        self.n = n


class Only:
    instance = None

    def __new__(cls):
        cls.instance = cls.instance or super().__new__(cls)
        return cls.instance


print(Settings(1) is Settings(2), Settings(3).n, Settings.title, type(Settings), Only() is Only(), type("Made", (), {"a": 1})().a)
