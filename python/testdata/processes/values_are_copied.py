import collections
import dataclasses
import enum
import multiprocessing

Point = collections.namedtuple("Point", "x y")

class Colour(enum.Enum):
    RED = 1

@dataclasses.dataclass
class Job:
    name: str
    parts: list

def echo(inbox, outbox):
    for value in iter(inbox.get, None):
        outbox.put(value)

if __name__ == "__main__":
    inbox, outbox = multiprocessing.SimpleQueue(), multiprocessing.SimpleQueue()
    p = multiprocessing.Process(target=echo, args=(inbox, outbox))
    p.start()
    cycle = [1]
    cycle.append(cycle)
    values = [10**30, b"ab", {"a": (1.5, {2})}, Point(1, 2), Job("j", [1]), range(3), KeyError("k"), cycle,
              collections.deque([1], 2), collections.Counter("aab"), collections.defaultdict(list, a=[1])]
    for value in values:
        inbox.put(value)
        back = outbox.get()
        print(repr(back), type(back) is type(value))
    for value in Colour.RED, Job, echo, len, cycle:
        inbox.put(value)
        print(outbox.get() is value)
    inbox.put(None)
    p.join()
