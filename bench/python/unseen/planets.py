import math


class Body(object):
    def __init__(self, x, y, mass):
        self.x, self.y, self.mass = x, y, mass
        self.vx = self.vy = 0.0


def advance(bodies, dt):
    for a in bodies:
        for b in bodies:
            if a is not b:
                dx, dy = b.x - a.x, b.y - a.y
                distance = math.sqrt(dx * dx + dy * dy + 0.01)
                pull = b.mass * dt / (distance * distance * distance)
                a.vx += dx * pull
                a.vy += dy * pull
    for a in bodies:
        a.x += a.vx * dt
        a.y += a.vy * dt


bodies = [Body(float(i), float(i * i % 7), 1.0 + i) for i in range(10)]
for _ in range(8000):
    advance(bodies, 0.0001)
print(round(bodies[0].x, 3))
