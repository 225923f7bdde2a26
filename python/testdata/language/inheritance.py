def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Base:
    def __init_subclass__(cls, label="none", **options):
        super().__init_subclass__(**options)
        cls.label = label

    def who(self):
        return ["Base"]


class Left(Base, label="left"):
    def who(self):
        return ["Left"] + super().who()


class Right(Base):
    def who(self):
        return ["Right"] + super(Right, self).who()


class Both(Left, Right):
    pass


print(Both().who(), [c.__name__ for c in Both.__mro__], Both.__bases__, Left.label, Both.label, issubclass(Both, Right), Base.__subclasses__())
attempt(lambda: type("Bad", (Base, Left), {}))
