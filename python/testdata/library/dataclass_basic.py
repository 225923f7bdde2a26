from dataclasses import asdict, astuple, dataclass, field, fields, is_dataclass, replace
from typing import ClassVar, List, Optional


@dataclass
class Job:
    name: str
    size: int = 1
    tags: List[str] = field(default_factory=list)
    parent: Optional["Job"] = field(default=None, repr=False, compare=False)
    made: ClassVar[int] = 0

    def __post_init__(self):
        Job.made += 1


a = Job("a")
b = Job("b", tags=["x"], parent=a)
print(a, b, a == Job("a", parent=b), a != b, a == "a", a.tags is Job("c").tags, Job.made, Job.size)
print(asdict(b), astuple(b), replace(b, size=9), is_dataclass(a), is_dataclass(Job), is_dataclass(1))
print([(entry.name, entry.type) for entry in fields(Job)[:3]], Job.__match_args__)
a.tags.append(a)
print(a)
for attempt in lambda: Job(), lambda: Job("a", colour=1), lambda: hash(a), lambda: a < b:
    try:
        attempt()
    except TypeError as error:
        print(error)
