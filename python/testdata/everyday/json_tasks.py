import json
from dataclasses import asdict, dataclass
from datetime import timedelta
from enum import Enum


class Status(str, Enum):
    WAITING = "waiting"
    DONE = "done"


@dataclass
class Task:
    id: int
    seconds: float
    status: Status = Status.WAITING


tasks = [Task(**fields) for fields in json.loads('[{"id": 1, "seconds": 90.5}, {"id": 2, "seconds": 4000}]')]
tasks[0].status = Status("done")
print(tasks, timedelta(seconds=sum(task.seconds for task in tasks)))
print(json.dumps([asdict(task) for task in tasks], indent=2, sort_keys=True))
