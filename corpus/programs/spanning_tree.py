"""The cheapest way to connect points, by Kruskal's method."""


class DisjointSets:
    def __init__(self, members):
        self.parent = {member: member for member in members}
        self.size = dict.fromkeys(members, 1)

    def __getitem__(self, member):
        while self.parent[member] != member:
            self.parent[member] = member = self.parent[self.parent[member]]
        return member

    def __len__(self):
        return len(self.size)

    def merge(self, a, b):
        small, large = sorted((self[a], self[b]), key=self.size.get)
        if small == large:
            return False
        self.parent[small] = large
        self.size[large] += self.size.pop(small)
        return True


def distance(a, b):
    return sum(abs(p - q) for p, q in zip(a, b))


points = [(n * 37 % 23 - 11, n * n % 17) for n in range(14)]
edges = sorted((distance(a, b), a, b) for i, a in enumerate(points) for b in points[:i])
groups = DisjointSets(points)
total = 0
for length, a, b in edges:
    if groups.merge(a, b):
        total += length
        print(f"{a!s:>10} to {b!s:<10} {length:2} {len(groups):3} left")
    if len(groups) == 1:
        break
else:
    print("not connected")
print("total", total)
