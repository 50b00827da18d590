"""Compress text with a Huffman code."""

TEXT = "she sells sea shells on the sea shore; the shells she sells are surely seashells"


class Node:
    def __init__(self, weight, symbol=None, children=()):
        self.weight = weight
        self.symbol = symbol
        self.children = children

    def codes(self, prefix=""):
        if not self.children:
            yield self.symbol, prefix
        for bit, child in zip("01", self.children):
            yield from child.codes(prefix + bit)


def build(text):
    nodes = [Node(text.count(c), c) for c in dict.fromkeys(text)]
    while len(nodes) > 1:
        nodes.sort(key=lambda node: node.weight, reverse=True)
        pair = nodes.pop(), nodes.pop()
        nodes += [Node(pair[0].weight + pair[1].weight, children=pair)]
    return nodes[0]


def decode(root, bits):
    node = root
    for bit in bits:
        node = node.children[int(bit)]
        if node.symbol is not None:
            yield node.symbol
            node = root


tree = build(TEXT)
table = dict(tree.codes())
for symbol, code in sorted(table.items(), key=lambda entry: (len(entry[1]), entry)):
    print(f"{symbol!r:4}{code}")
packed = int("1" + "".join(table[c] for c in TEXT), 2)
print(hex(packed), f"{packed.bit_length() / 8 / len(TEXT):.0%}", packed.bit_count())
print("".join(decode(tree, bin(packed).removeprefix("0b1"))) == TEXT)
