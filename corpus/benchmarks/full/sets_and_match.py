def life(cells, generations):
    offsets = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    for _ in range(generations):
        near = {(x + dx, y + dy) for x, y in sorted(cells) for dx, dy in offsets}
        survivors = set()
        for x, y in sorted(near):
            count = len([1 for dx, dy in offsets if (x + dx, y + dy) in cells])
            if count == 3 or count == 2 and (x, y) in cells:
                survivors.add((x, y))
        cells = survivors
    return len(cells)

def evaluate(term):
    match term:
        case int(value):
            return value
        case ("add", left, right):
            return evaluate(left) + evaluate(right)
        case ("scale", factor, inner) if factor:
            return factor * evaluate(inner) % 1009
        case {"negate": inner}:
            return -evaluate(inner)

term = 1
for depth in range(15):
    term = ("add", ("scale", depth + 1, term), {"negate": term})
print(life({(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}, 200), evaluate(term))
