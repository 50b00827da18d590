"""Order build steps, and find the cycles among them."""

RULES = """
app: ui core
ui: core fonts
core: log
tests: app mocks
mocks: fixtures
fixtures: tests
"""


def components(graph):
    index, lowest, stack, found = {}, {}, [], []
    counter = 0

    def visit(node):
        nonlocal counter
        index[node] = lowest[node] = counter
        counter += 1
        stack.append(node)
        for other in graph.get(node, ()):
            if other not in index:
                visit(other)
            if other in stack:
                lowest[node] = min(lowest[node], lowest[other])
        if lowest[node] == index[node]:
            start = stack.index(node)
            found.append(stack[start:])
            del stack[start:]

    for node in graph:
        if node not in index:
            visit(node)
    return found


graph = {}
for rule in RULES.strip().split("\n"):
    target, needs = rule.split(": ")
    graph[target] = needs.split()

for group in components(graph):
    if len(group) > 1:
        print("cycle:", " -> ".join(group + group[:1]))
    else:
        print("build", *group)
print("sources:", sorted(set().union(*graph.values()) - graph.keys()))
