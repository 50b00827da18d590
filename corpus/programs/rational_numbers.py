"""Exact rational numbers."""


def gcd(a, b):
    while b:
        a, b = b, a % b
    return a


def coerced(method):
    def wrapper(self, other):
        if isinstance(other, (int, float)):
            other = Fraction(*other.as_integer_ratio())
        return method(self, other) if isinstance(other, Fraction) else NotImplemented

    return wrapper


class Fraction:
    def __init__(self, top, bottom=1):
        if not bottom:
            raise ZeroDivisionError(f"{top}/0")
        common = gcd(top, bottom)
        self.top, self.bottom = top // common, bottom // common

    @coerced
    def __add__(self, other):
        top = self.top * other.bottom + other.top * self.bottom
        return Fraction(top, self.bottom * other.bottom)

    __radd__ = __add__

    @coerced
    def __truediv__(self, other):
        return Fraction(self.top * other.bottom, self.bottom * other.top)

    @coerced
    def __rtruediv__(self, other):
        return other / self

    @coerced
    def __lt__(self, other):
        return (self + -other).top < 0

    def __neg__(self):
        return Fraction(-self.top, self.bottom)

    def __float__(self):
        return self.top / self.bottom

    def __repr__(self):
        return f"{self.top}/{self.bottom}"


harmonic = sum(Fraction(1, n) for n in range(1, 60))
print(harmonic, float(harmonic), Fraction(0) + 0.1)
golden = Fraction(1)
for _ in range(40):
    golden = 1 + 1 / golden
print(golden, "%.15f" % golden, 2 > golden)
print(sorted(Fraction(n, -n - 3) for n in range(6)))
try:
    golden / 0
except ZeroDivisionError as error:
    print("cannot divide:", error)
