from __future__ import annotations

import abc
import copy
from dataclasses import dataclass, field
from threading import Lock


@dataclass
class Shape(abc.ABC):
    name: str

    @abc.abstractmethod
    def area(self) -> float: ...


@dataclass(eq=False)
class Square(Shape):
    side: float = 1
    lock: Lock = field(default_factory=Lock, repr=False, init=False)
    inside: Square | None = None

    def area(self):
        with self.lock:
            return self.side ** 2


square = Square("outer", 3, Square("inner"))
print(square, square.area(), copy.copy(square).lock is square.lock, square == Square("outer", 4))
Shape("abstract")
