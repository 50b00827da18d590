"""Differentiate and simplify expressions."""


class Expression:
    def __add__(self, other):
        return Sum(self, other)

    def __mul__(self, other):
        return Product(self, other)

    def __rmul__(self, other):
        return Product(other, self)


class Variable(Expression):
    def __str__(self):
        return "x"


class Binary(Expression):
    __match_args__ = ("left", "right")

    def __init__(self, left, right):
        self.left, self.right = left, right

    def __str__(self):
        return "({} {} {})".format(self.left, self.symbol, self.right)


class Sum(Binary):
    symbol = "+"


class Product(Binary):
    symbol = "*"


def derive(expression):
    match expression:
        case Sum(a, b):
            return Sum(derive(a), derive(b))
        case Product(a, b):
            return Product(derive(a), b) + Product(a, derive(b))
    return int(isinstance(expression, Variable))


def simplify(expression):
    if not isinstance(expression, Binary):
        return expression
    match type(expression)(simplify(expression.left), simplify(expression.right)):
        case Product(0, _) | Product(right=0):
            return 0
        case Sum(0, x) | Sum(x, 0) | Product(1, x) | Product(x, 1):
            return x
        case Binary(int(a), int(b), symbol=symbol):
            return a + b if symbol == "+" else a * b
        case other:
            return other


x = Variable()
f = 3 * x * x * x + x * 5 + 7
for order in range(5):
    print("f" + "'" * order, "=", f)
    f = simplify(derive(f))
