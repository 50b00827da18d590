"""A cache that forgets what was used least recently."""


class Cached:
    def __init__(self, function, capacity):
        self.function = function
        self.capacity = capacity
        self.entries = {}
        self.hits = self.misses = 0

    def __call__(self, *args, **kwargs):
        key = args, tuple(sorted(kwargs.items()))
        try:
            value = self.entries.pop(key)
        except KeyError:
            self.misses += 1
            value = self.function(*args, **kwargs)
        else:
            self.hits += 1
        self.entries[key] = value
        if len(self.entries) > self.capacity:
            del self.entries[next(iter(self.entries))]
        return value

    def __repr__(self):
        rate = self.hits / (self.hits + self.misses)
        return f"<{self.function.__name__}: {self.hits} hits, {rate:.1%}>"


def cached(*, capacity=128):
    return lambda function: Cached(function, capacity)


@cached(capacity=3)
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


@cached()
def partitions(n, /, largest):
    if n == 0:
        return 1
    return sum(partitions(n - k, largest=min(k, n - k)) for k in range(1, largest + 1))


print(fibonacci(40), fibonacci, list(fibonacci.entries))
print(fibonacci(40.0), partitions(18, 18), partitions)
