from enum import Enum, Flag, IntEnum, IntFlag, StrEnum, auto


class Priority(IntEnum):
    HIGH = 1
    LOW = 2


class Mode(StrEnum):
    FAST = auto()


class Word(str, Enum):
    YES = "y"


class Access(Flag):
    READ = auto()
    WRITE = auto()
    RUN = auto()
    BOTH = READ | WRITE


class Bits(IntFlag):
    A = 1
    B = 2


class Planet(Enum):
    EARTH = 6.0, 6.4

    def __init__(self, mass, radius):
        self.radius = radius


print(Priority.HIGH, repr(Priority.LOW), Priority.LOW + 1, sorted([Priority.LOW, Priority.HIGH]), f"{Priority.LOW:03d}", "ab"[Priority.HIGH])
print(Mode.FAST, repr(Mode.FAST), Mode.FAST == "fast", Mode("fast").upper(), Word.YES, Word.YES == "y", Word.YES.value, f"{Word.YES}")
mixed = Access.READ | Access.RUN
print(mixed, repr(mixed), Access.READ in mixed, ~mixed, list(mixed), Access(3), list(Access), Access(0), bool(mixed & Access.WRITE))
print(Bits.A | Bits.B, repr(Bits.A | 2), repr(Bits(9)), Planet.EARTH.radius, Planet.EARTH.value)
