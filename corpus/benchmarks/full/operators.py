class Vector:
    def __init__(self, x, y):
        self.x, self.y = x, y
    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)
    def __mul__(self, factor):
        return Vector(self.x * factor % 1009, self.y * factor % 1013)
    def __eq__(self, other):
        return isinstance(other, Vector) and self.x == other.x and self.y == other.y
    @property
    def length(self):
        return abs(self.x) + abs(self.y)

def run(rounds):
    at, step, total = Vector(0, 0), Vector(3, 4), 0
    for n in range(rounds):
        at = (at + step) * 7
        total += at.length + (at == step)
    return total

print(run(350000))
