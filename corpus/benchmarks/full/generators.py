def naturals(limit):
    n = 0
    while n < limit:
        yield n
        n += 1

def pairs(items):
    previous = None
    for item in items:
        if previous is not None:
            yield previous, item
        previous = item

def leaves(depth):
    if depth == 0:
        yield 1
    else:
        yield from leaves(depth - 1)
        yield from leaves(depth - 1)

def averager():
    total = count = 0
    while True:
        total += yield total // (count or 1)
        count += 1

def run():
    mean = averager()
    next(mean)
    for n in naturals(400000):
        last = mean.send(n)
    return sum(a * b % 7 for a, b in pairs(naturals(700000))), sum(leaves(16)), last

print(run())
