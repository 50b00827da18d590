"""Place queens in two ways, and count the placements that are really different."""


def placements(size, placed=()):
    if len(placed) == size:
        yield placed
        return
    for column in range(size):
        for distance, other in enumerate(reversed(placed), 1):
            if abs(other - column) in (0, distance):
                break
        else:
            yield from placements(size, (*placed, column))


def count(full, columns=0, left=0, right=0):
    if columns == full:
        return 1
    total = 0
    free = full & ~(columns | left | right)
    while free:
        bit = free & -free
        free ^= bit
        total += count(full, columns | bit, (left | bit) << 1, (right | bit) >> 1)
    return total


def symmetries(board):
    for _ in range(4):
        board = tuple(board.index(row) for row in range(len(board)))[::-1]
        yield board
        yield board[::-1]


for size in range(1, 8):
    boards = list(placements(size))
    distinct = {min(symmetries(board)) for board in boards}
    print(size, len(boards), count((1 << size) - 1), len(distinct))

for column in min(distinct):
    print(format(1 << column, "07b").translate(str.maketrans("01", "·♛")))
