def mandelbrot(size):
    inside = 0
    for row in range(size):
        for column in range(size):
            cx, cy = 3.0 * column / size - 2.0, 2.0 * row / size - 1.0
            x = y = 0.0
            for _ in range(40):
                x, y = x * x - y * y + cx, 2 * x * y + cy
                if x * x + y * y > 4.0:
                    break
            else:
                inside += 1
    return inside

def orbit(steps):
    position, velocity = [1.0, 0.0], [0.0, 1.0]
    for _ in range(steps):
        pull = 0.001 / (position[0] * position[0] + position[1] * position[1])
        for axis in (0, 1):
            velocity[axis] -= position[axis] * pull
            position[axis] += velocity[axis] * 0.001
    return round(abs(position[0]), 6)

print(mandelbrot(250), orbit(250000))
