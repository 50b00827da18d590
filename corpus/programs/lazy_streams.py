"""Endless sequences, and tools that combine them."""


class Count:
    def __init__(self, start=0):
        self.value = start - 1

    def __iter__(self):
        return self

    def __next__(self):
        self.value += 1
        return self.value


class Stream:
    def __init__(self, items):
        self.items = iter(items)

    def __or__(self, stage):
        return Stream(stage(self.items))

    def __rshift__(self, count):
        return [item for _, item in zip(range(count), self.items)]


def primes(numbers):
    composites = {}
    for n in numbers:
        if n not in composites:
            yield n
        for factor in composites.pop(n, [n]):
            composites.setdefault(n + factor, []).append(factor)


def windows(size):
    def stage(items):
        window = ()
        for item in items:
            window = (*window, item)[-size:]
            if len(window) == size:
                yield window

    return stage


def look_and_say(digits):
    while True:
        yield digits
        said = ""
        while digits:
            rest = digits.lstrip(digits[0])
            said, digits = f"{said}{len(digits) - len(rest)}{digits[0]}", rest
        digits = said


twins = Stream(Count(2)) | primes | windows(2) | (lambda ps: (p for p in ps if p[1] - p[0] == 2))
print(twins >> 5, twins >> 3)
print(Stream(look_and_say("1")) >> 8)
counter = Count(3)
print(list(iter(lambda: next(counter) ** 2 % 11, 0)))
