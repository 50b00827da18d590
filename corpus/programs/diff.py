"""Compare two texts by their longest common subsequence."""

OLD = """def area(r):
\treturn 3.14 * r * r

print(area(2))
print("done")
"""
NEW = """PI = 3.14159
def area(r):
\treturn PI * r * r

print(area(2))
"""


def lengths(a, b):
    table = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in reversed(range(len(a))):
        for j in range(len(b) - 1, -1, -1):
            if a[i] == b[j]:
                table[i][j] = table[i + 1][j + 1] + 1
            else:
                table[i][j] = max(table[i + 1][j], table[i][j + 1])
    return table


def edits(a, b):
    table = lengths(a, b)
    i = j = 0
    while (i, j) != (len(a), len(b)):
        if a[i : i + 1] == b[j : j + 1]:
            yield " ", a[i]
            i, j = i + 1, j + 1
        elif j == len(b) or i < len(a) and table[i + 1][j] >= table[i][j + 1]:
            yield "-", a[i]
            i += 1
        else:
            yield "+", b[j]
            j += 1


for number, (mark, line) in enumerate(edits(OLD.splitlines(True), NEW.splitlines(True)), start=1):
    print(str(number).zfill(2), mark, line.expandtabs(4), end="")
print("similarity", round(2 * lengths(OLD, NEW)[0][0] / len(OLD + NEW), 3))
