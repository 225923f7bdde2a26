from dataclasses import dataclass

try:
    @dataclass
    class Order:
        first: int = 0
        second: int
except TypeError as error:
    print(error)


@dataclass
class Shared:
    items: list = []
