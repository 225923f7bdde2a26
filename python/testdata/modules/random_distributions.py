import random


random.seed(2)
for draw, args in (
    (random.gauss, (0, 1)),
    (random.normalvariate, (5, 2)),
    (random.lognormvariate, (0, 1)),
    (random.expovariate, (3,)),
    (random.triangular, (0, 9, 2)),
    (random.paretovariate, (2,)),
    (random.weibullvariate, (1, 2)),
    (random.gammavariate, (3, 2)),
    (random.gammavariate, (0.5, 2)),
    (random.betavariate, (1, 3)),
):
    print([f"{draw(*args):.11g}" for _ in range(15)])
