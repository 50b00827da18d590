"""Complete and correct words with a trie."""

END = ""
WORDS = "car card care careful cart cat dog dot dote straße strand über übel".split()


def build(words):
    root = {}
    for word in words:
        node = root
        for letter in word.casefold():
            node = node.setdefault(letter, {})
        node[END] = word
    return root


def completions(node, prefix=""):
    for letter in prefix.casefold():
        if (node := node.get(letter)) is None:
            return
    for letter, child in sorted(node.items()):
        if letter == END:
            yield child
        else:
            yield from completions(child)


def near(node, word, row, budget):
    if END in node and row[-1] <= budget:
        yield row[-1], node[END]
    for letter in sorted(node.keys() - {END}):
        below = [row[0] + 1]
        for i, wanted in enumerate(word):
            below.append(min(below[i] + 1, row[i + 1] + 1, row[i] + (wanted != letter)))
        if min(below) <= budget:
            yield from near(node[letter], word, below, budget)


trie = build(WORDS)
for prefix in "CAR", "Üb", "STRASS", "x":
    print(prefix.ljust(7), *completions(trie, prefix))
for typo in "cad", "dots", "ubel":
    print(typo.rjust(7), sorted(near(trie, typo, range(len(typo) + 1), 1)))
