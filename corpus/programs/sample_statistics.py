"""Describe a sample, and fit a line to it."""


def uniform(seed):
    def draw():
        nonlocal seed
        seed ^= seed << 13 & 0xFFFFFFFF
        seed ^= seed >> 17
        seed ^= seed << 5 & 0xFFFFFFFF
        return seed / 2**32

    return draw


def mean(values):
    average = 0.0
    for count, value in enumerate(values, 1):
        average += (value - average) / count
    return average


def covariance(xs, ys):
    x0, y0 = mean(xs), mean(ys)
    return mean((x - x0) * (y - y0) for x, y in zip(xs, ys))


def quantile(values, share):
    ordered = sorted(values)
    whole, part = divmod(share * (len(ordered) - 1), 1)
    low, high = (ordered[int(whole) :] * 2)[:2]
    return low + (high - low) * part


draw = uniform(2463534242)
noise = [draw() + draw() + draw() - 1.5 for _ in range(300)]
print(mean(noise), covariance(noise, noise), min(noise).hex())
print([round(quantile(noise, q / 4), 3) for q in range(5)])

bins = {}
for value in noise:
    edge = value // 0.25 * 0.25
    bins[edge] = bins.get(edge, 0) + 1
for edge in sorted(bins):
    print(f"{edge:+.2f} {'#' * round(bins[edge] / 2)}")

xs = range(len(noise))
ys = [0.03 * x - 4 + error for x, error in zip(xs, noise)]
slope = covariance(xs, ys) / covariance(xs, xs)
print("y = %.5g x %+.3E" % (slope, mean(ys) - slope * mean(xs)))
