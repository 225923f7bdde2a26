import heapq
from dataclasses import KW_ONLY, FrozenInstanceError, InitVar, dataclass, field


@dataclass(order=True)
class Item:
    priority: int
    payload: object = field(compare=False)


@dataclass(frozen=True, slots=True)
class Point:
    x: float
    y: float = 0.0


@dataclass
class Scaled(Item):
    factor: InitVar[int] = 2
    _: KW_ONLY
    label: str = "none"
    total: int = field(init=False)

    def __post_init__(self, factor):
        self.total = self.priority * factor


heap = [Item(2, {}), Item(1, print), Item(3, None)]
heapq.heapify(heap)
print(heapq.heappop(heap).priority, max(heap), Scaled(4, "p", 3, label="l"))
point = Point(1.5)
print({point: "here"}[Point(1.5, 0)], point, Point.__slots__)
try:
    point.x = 2
except FrozenInstanceError as error:
    print(error)
match point:
    case Point(x, y=0):
        print("on the axis at", x)
