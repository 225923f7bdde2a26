from abc import ABC, abstractmethod


class Worker(ABC):
    @abstractmethod
    def run(self):
        return "base"

    @property
    @abstractmethod
    def name(self): ...

    @classmethod
    def make(cls):
        return cls()


class Half(Worker):
    def run(self):
        return super().run() + " and more"


class Whole(Half):
    name = "whole"


@Worker.register
class Stranger:
    pass


for kind in Worker, Half, Whole:
    try:
        print(kind.make().run())
    except TypeError as error:
        print(error)
print(isinstance(Stranger(), Worker), isinstance(Whole(), Worker), issubclass(int, Worker), sorted(Worker.__abstractmethods__))
