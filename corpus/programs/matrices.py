"""Matrices, with products, powers and determinants."""


class Matrix:
    def __init__(self, *rows):
        self.rows = [list(row) for row in rows]

    @classmethod
    def identity(cls, size):
        return cls(*([int(i == j) for j in range(size)] for i in range(size)))

    @property
    def transposed(self):
        return Matrix(*zip(*self.rows))

    def __getitem__(self, place):
        row, column = place
        return self.rows[row][column]

    def __matmul__(self, other):
        columns = other.transposed.rows
        dot = lambda row, column: sum(a * b for a, b in zip(row, column, strict=True))
        return Matrix(*([dot(row, column) for column in columns] for row in self.rows))

    def __pow__(self, exponent):
        result = Matrix.identity(len(self.rows))
        for bit in bin(exponent)[2:]:
            result @= result
            if bit == "1":
                result @= self
        return result

    def __abs__(self):
        first, *rest = self.rows
        if not rest:
            return first[0]
        minors = (Matrix(*(row[:i] + row[i + 1 :] for row in rest)) for i in range(len(first)))
        return sum((-1) ** i * first[i] * abs(minor) for i, minor in enumerate(minors))

    def __format__(self, spec):
        return "\n".join(" ".join(format(x, spec) for x in row) for row in self.rows)


print((Matrix([1, 1], [1, 0]) ** 300)[0, 1])
m = Matrix([2, -1, 0, 3], [4, 1, 7, -2], [0, 5, 1, 1], [6, 0, -3, 2])
print(f"{m ** 5:+9,}")
print(abs(m), abs(m @ m.transposed), m[1, ::-2])
try:
    m @ Matrix([1], [2])
except ValueError:
    print("the shapes do not match")
