import asyncio
import collections
import queue
from collections.abc import Callable, Iterable
from concurrent.futures import Future

Jobs = dict[str, list[int]]
print(Jobs, Jobs(a=[1]), tuple[int, ...], Iterable[str], collections.deque[int]([1]), list[int] == list[int], list[int] | None)
print(isinstance(1, int | str), isinstance(None, int | None), isinstance(1.0, int | str), int | str == str | int, Callable[[int], str])
print(queue.Queue[int]().empty(), Future[int]().done(), asyncio.Queue[str]().qsize())
