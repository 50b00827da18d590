"""A sorted mapping on a balanced tree."""


class Node:
    def __init__(self, key, value):
        self.key, self.value = key, value
        self.children = [None, None]
        self.height = 1

    def measure(self):
        self.height = 1 + max(map(height, self.children))
        return self

    def rotate(self, side):
        top = self.children[side]
        self.children[side] = top.children[not side]
        top.children[not side] = self.measure()
        return top.measure()


def height(node):
    return node.height if node else 0


def insert(node, key, value):
    if node is None:
        return Node(key, value)
    if key == node.key:
        node.value = value
        return node
    side = key > node.key
    child = node.children[side] = insert(node.children[side], key, value)
    if child.height - height(node.children[not side]) < 2:
        return node.measure()
    if height(child.children[not side]) > height(child.children[side]):
        node.children[side] = child.rotate(not side)
    return node.rotate(side)


def walk(node, side):
    if node:
        yield from walk(node.children[side], side)
        yield node.key, node.value
        yield from walk(node.children[1 - side], side)


class SortedMap:
    root = None

    def __setitem__(self, key, value):
        self.root = insert(self.root, key, value)

    def __iter__(self):
        return walk(self.root, 0)

    def __reversed__(self):
        return walk(self.root, 1)


squares = SortedMap()
for n in range(200):
    squares[n * n % 101] = n
print(squares.root.height, SortedMap.root, dict(squares))
print([key for key, _ in reversed(squares)][:5], (4, 103) in squares)
