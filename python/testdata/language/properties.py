def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Temperature:
    def __init__(self):
        self._degrees = 0

    @property
    def degrees(self):
        return self._degrees

    @degrees.setter
    def degrees(self, value):
        if value < -273:
            raise ValueError("too cold")
        self._degrees = value

    @degrees.deleter
    def degrees(self):
        print("deleted")

    kelvin = property(lambda self: self.degrees + 273)


t = Temperature()
t.degrees += 20
del t.degrees
print(t.degrees, t.kelvin)
attempt(lambda: setattr(t, "degrees", -300))
attempt(lambda: setattr(t, "kelvin", 0))
