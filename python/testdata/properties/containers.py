import random
from collections import OrderedDict, deque


random.seed(7)
table, ordered, members, line = {}, OrderedDict(), set(), deque(maxlen=9)
for step in range(3000):
    key = random.choice([random.randrange(30), str(random.randrange(9)), (random.randrange(3), 0.5)])
    match random.randrange(6):
        case 0 | 1:
            table[key] = ordered[key] = step
            members.add(key)
            line.append(key)
        case 2:
            table.pop(key, None)
            ordered.pop(key, None)
            members.discard(key)
            line.appendleft(key)
        case 3 if key in ordered:
            ordered.move_to_end(key, step % 2)
            line.rotate(step % 7 - 3)
        case 4 if table and ordered and line:
            table.popitem()
            ordered.popitem(step % 2)
            del line[step % len(line)]
    if step % 100 == 0:
        print(table, ordered, sorted(members, key=repr), line)
