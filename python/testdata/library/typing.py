from typing import (Any, Callable, Dict, Generic, Iterable, List, Literal, NamedTuple, NewType, Optional, Protocol, Tuple, TypedDict,
                    TypeVar, Union, cast, get_args, get_origin, get_type_hints, runtime_checkable)

T = TypeVar("T")
UserId = NewType("UserId", int)


class Box(Generic[T]):
    def __init__(self, item: T) -> None:
        self.item = item


class IntBox(Box[int]):
    pass


class Result(NamedTuple):
    url: str
    size: int = 0

    def double(self):
        return self.size * 2


class Row(TypedDict, total=False):
    name: str


@runtime_checkable
class Lockable(Protocol):
    def acquire(self) -> bool: ...


class Door:
    def acquire(self):
        return True


print(List[int], Dict[str, List[T]][int], Optional[int], Union[int, str, int], Callable[[int], None], Tuple[int, ...], Literal["a"], Any)
print(Box[str]("s").item, IntBox(1).item, Box[int], T, UserId(3), cast(int, "x"), get_origin(List[int]), get_args(Dict[str, int]))
print(Result("u"), Result("u", 2).double(), Result._fields, Row(name="n"), get_type_hints(Result))
print(isinstance(Door(), Lockable), isinstance(1, Lockable), isinstance([], Iterable), isinstance([], List), list[int], int | None)
