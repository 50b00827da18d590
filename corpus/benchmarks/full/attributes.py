class Node:
    def __init__(self, key):
        self.key, self.left, self.right, self.hits = key, None, None, 0

def insert(node, key):
    while node.key != key:
        node.hits += 1
        if key < node.key:
            if node.left is None:
                node.left = Node(key)
            node = node.left
        else:
            if node.right is None:
                node.right = Node(key)
            node = node.right

def weight(node):
    return 0 if node is None else node.hits + weight(node.left) + weight(node.right)

root, key = Node(5000), 1
for _ in range(200000):
    key = key * 48271 % 2147483647
    insert(root, key % 10000)
print(weight(root))
