"""Carve a maze, then solve it breadth first."""

WIDTH, HEIGHT = 21, 11
STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)


def random_numbers(state):
    while True:
        state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
        yield state >> 33


def carve(numbers):
    grid = [["#"] * WIDTH for _ in range(HEIGHT)]
    grid[1][1] = " "
    trail = [(1, 1)]
    while trail:
        y, x = trail[-1]
        ways = [
            (dy, dx)
            for dy, dx in STEPS
            if 0 < y + 2 * dy < HEIGHT and 0 < x + 2 * dx < WIDTH
            if grid[y + 2 * dy][x + 2 * dx] == "#"
        ]
        if not ways:
            trail.pop()
            continue
        dy, dx = ways[next(numbers) % len(ways)]
        grid[y + dy][x + dx] = grid[y + 2 * dy][x + 2 * dx] = " "
        trail.append((y + 2 * dy, x + 2 * dx))
    return grid


def solve(grid, start, goal):
    came_from = {start: None}
    queue = [start]
    for y, x in queue:
        for dy, dx in STEPS:
            cell = y + dy, x + dx
            if grid[cell[0]][cell[1]] == " " and cell not in came_from:
                came_from[cell] = y, x
                queue.append(cell)
    while goal is not None:
        yield goal
        goal = came_from[goal]


maze = carve(random_numbers(7))
for y, x in list(solve(maze, (1, 1), (HEIGHT - 2, WIDTH - 2))):
    maze[y][x] = "·"
print(*map("".join, maze), sep="\n")
