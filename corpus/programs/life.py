"""Conway's game of life on a torus."""

SIZE = 8
GLIDER = """
.#.
..#
###
"""


def parse(picture):
    rows = picture.strip().splitlines()
    return frozenset((x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#")


def neighbours(x, y):
    around = {((x + dx) % SIZE, (y + dy) % SIZE) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    return around - {(x, y)}


def step(alive):
    born = set()
    for y in range(SIZE):
        for x in range(SIZE):
            count = len(neighbours(x, y) & alive)
            if count == 3 or count == 2 and (x, y) in alive:
                born.add((x, y))
    return frozenset(born)


def draw(alive):
    for y in range(SIZE):
        print("".join(".#"[(x, y) in alive] for x in range(SIZE)))


world = parse(GLIDER)
seen = {}
while world not in seen:
    seen[world] = len(seen)
    if seen[world] % 13 == 0:
        print("generation", seen[world], sorted(world))
        draw(world)
    world = step(world)
print("period", len(seen) - seen[world])
