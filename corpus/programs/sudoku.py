"""Solve a sudoku by trying the most constrained cell first."""

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
DIGITS = set("123456789")


def box(cell):
    row, column = divmod(cell, 9)
    return row // 3, column // 3


def related(a, b):
    return a // 9 == b // 9 or a % 9 == b % 9 or box(a) == box(b)


PEERS = [[b for b in range(81) if a != b and related(a, b)] for a in range(81)]


def solve(grid):
    choices = {
        cell: DIGITS.difference(grid[peer] for peer in PEERS[cell])
        for cell, digit in enumerate(grid)
        if digit == "."
    }
    if not choices:
        return True
    cell = min(choices, key=lambda cell: len(choices[cell]))
    for grid[cell] in sorted(choices[cell]):
        if solve(grid):
            return True
    grid[cell] = "."
    return False


grid = list(PUZZLE)
print("solved" if solve(grid) else "impossible")
for row in range(9):
    if row in {3, 6}:
        print("+".join(["-" * 7] * 3))
    print(" {} {} {} | {} {} {} | {} {} {}".format(*grid[9 * row : 9 * row + 9]))
assert all(set(grid[column::9]) == DIGITS for column in range(9))
