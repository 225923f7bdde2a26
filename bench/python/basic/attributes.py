class Point(object):
    def __init__(self, x, y):
        self.x = x
        self.y = y

    def move(self, step):
        self.x += step.x
        self.y += step.y

    @property
    def size(self):
        return self.x + self.y


def walk(n):
    at, total = Point(0, 0), 0
    for i in range(n):
        step = Point(1, i % 3)
        at.move(step)
        at.move(step)
        total += step.size
    return at.size + total


print(walk(1200000))
