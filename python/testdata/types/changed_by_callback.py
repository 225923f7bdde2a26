def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Clearing:
    def __eq__(self, other):
        victim.clear()
        return False

    def __hash__(self):
        return 1

    def __repr__(self):
        victim.clear()
        return "c"

    def __index__(self):
        victim.clear()
        return 2


for action in (
    lambda: victim.count(1),
    lambda: victim.remove(1),
    lambda: 1 in victim,
    lambda: victim == [1, 2, 3],
    lambda: repr(victim),
    lambda: victim[Clearing()],
    lambda: victim[: Clearing()],
    lambda: victim.pop(Clearing()),
    lambda: victim.insert(Clearing(), 0),
    lambda: victim * Clearing(),
):
    victim = [Clearing(), Clearing(), Clearing()]
    attempt(action)
for action in (lambda: victim.get(Clearing()), lambda: victim.pop(Clearing(), 0), lambda: victim == {Clearing(): 1}):
    victim = {Clearing(): 1}
    attempt(action)
