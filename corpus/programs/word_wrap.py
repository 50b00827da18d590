"""Justify a paragraph, and count its words."""

TEXT = """A lighthouse keeper counts the ships, the gulls and the hours. The ships
don't wave; the gulls won't leave; the hours, being hours, simply pass. On Sundays
the keeper counts the stairs instead, and is always one short."""


def wrap(words, width):
    line = []
    for word in words:
        if line and len(" ".join(line + [word])) > width:
            yield line
            line = []
        line.append(word)
    yield line


def justify(words, width):
    *leading, last = words
    if not leading:
        return last
    each, extra = divmod(width - sum(map(len, words)), len(leading))
    return "".join(word + " " * (each + (i < extra)) for i, word in enumerate(leading)) + last


def frequencies(text):
    counts = {}
    for word in text.lower().translate(str.maketrans("", "", ".,;")).split():
        counts[word] = counts.get(word, 0) + 1
    return sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))


for width in 28, 45:
    *body, tail = wrap(TEXT.split(), width)
    print("┌" + "─" * width + "┐")
    for words in body:
        print(f"│{justify(words, width)}│")
    print("│{:<{}}│".format(" ".join(tail), width))
    print(f"└{'':─^{width}}┘")

for word, count in frequencies(TEXT)[:6]:
    print("%-8s %-8s %2d" % (word.capitalize(), "*" * count, count))
