from enum import Enum, auto, unique


class State(Enum):
    THINKING = auto()
    HUNGRY = auto()
    EATING = 10
    SLEEPING = auto()
    STARVING = 2

    def describe(self):
        return f"{self.name.lower()} ({self.value})"

    @property
    def busy(self):
        return self is State.EATING


print(State.HUNGRY, repr(State.SLEEPING), f"{State.EATING:>15}", State, list(State), len(State))
print(State(10), State["THINKING"], State.STARVING is State.HUNGRY, State.HUNGRY == 2, State.HUNGRY in State, list(State.__members__))
print(State.EATING.describe(), State.EATING.busy, {State.HUNGRY: 1}[State(2)], isinstance(State.HUNGRY, State), type(State.HUNGRY))
for attempt in lambda: State(5), lambda: State["x"], lambda: setattr(State, "HUNGRY", 1), lambda: unique(State), lambda: State(1) < State(2):
    try:
        attempt()
    except Exception as error:
        print(type(error).__name__, error)
match State(1):
    case State.THINKING:
        print("thinking")
print(list(Enum("Colour", "RED GREEN")), Enum("Size", {"S": 5})(5))
