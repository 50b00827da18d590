"""Three bodies under gravity."""


def root(x):
    guess = max(x, 1.0)
    for _ in range(20):
        guess = (guess + x / guess) / 2
    return guess


class Vector:
    def __init__(self, x=0.0, y=0.0):
        self.x, self.y = x, y

    def __iadd__(self, other):
        self.x += other.x
        self.y += other.y
        return self

    def __sub__(self, other):
        return Vector(self.x - other.x, self.y - other.y)

    def __rmul__(self, factor):
        return Vector(factor * self.x, factor * self.y)

    def __abs__(self):
        return root(self.x * self.x + self.y * self.y)

    def __format__(self, spec):
        return f"({self.x:{spec}}, {self.y:{spec}})"


class Body:
    def __init__(self, name, mass, radius, speed):
        self.name, self.mass = name, mass
        self.place, self.velocity = Vector(radius), Vector(y=speed)


def advance(bodies, dt):
    for body in bodies:
        for other in bodies:
            if other is not body:
                offset = other.place - body.place
                distance = abs(offset)
                body.velocity += dt * other.mass / (distance * distance * distance) * offset
    for body in bodies:
        body.place += dt * body.velocity


system = [Body("sun", 1, 0, 0), Body("earth", 3e-6, 1, 1), Body("jupiter", 1e-3, 5.2, 0.44)]
for tick in range(120):
    advance(system, 0.05)
    if tick % 40 == 39:
        for body in system:
            print(f"{body.name:8}{body.place: .4e} {body.velocity:.3g} {abs(body.place)}")
