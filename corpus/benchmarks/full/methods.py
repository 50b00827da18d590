class Shape:
    def __init__(self, scale):
        self.scale = scale
    def scaled_area(self):
        return self.area() * self.scale

class Square(Shape):
    def __init__(self, side):
        super().__init__(2)
        self.side = side
    def area(self):
        return self.side * self.side

class Oblong(Shape):
    def __init__(self, width, height):
        super().__init__(3)
        self.width, self.height = width, height
    def area(self):
        return self.width * self.height

def run(rounds):
    total = 0
    for n in range(rounds):
        shapes = [Square(n % 9), Oblong(n % 4, 5)]
        for _ in range(6):
            for shape in shapes:
                total += shape.scaled_area()
    return total

print(run(100000))
