class Shape(object):
    made = 0

    def __init__(self, name):
        self.name = name
        Shape.made += 1

    def __lt__(self, other):
        return self.area() < other.area()


class Circle(Shape):
    def __init__(self, radius):
        super(Circle, self).__init__("circle")
        self.radius = radius

    def area(self):
        return 3.14159 * self.radius * self.radius


class Square(Shape):
    def __init__(self, side):
        super(Square, self).__init__("square")
        self.side = side

    def area(self):
        return self.side * self.side


total = 0
for _ in range(300):
    shapes = [Circle(i % 17) if i % 3 else Square(i % 23) for i in range(500)]
    total += max(shapes).area() + sum(s.area() for s in shapes if isinstance(s, Square))
    shapes.sort()
print(Shape.made, round(total))
