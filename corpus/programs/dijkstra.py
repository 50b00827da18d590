"""Shortest routes, with a binary heap."""


def push(heap, item):
    heap.append(item)
    at = len(heap) - 1
    while at and heap[parent := (at - 1) >> 1] > heap[at]:
        heap[at], heap[parent] = heap[parent], heap[at]
        at = parent


def pop(heap):
    heap[0], heap[-1] = heap[-1], heap[0]
    least, at = heap.pop(), 0
    while children := [i for i in (2 * at + 1, 2 * at + 2) if i < len(heap)]:
        child = min(children, key=lambda i: heap[i])
        if heap[at] <= heap[child]:
            break
        heap[at], heap[child] = heap[child], heap[at]
        at = child
    return least


def routes(graph, start):
    best = {}
    heap = [(0, (start,))]
    while heap:
        cost, path = pop(heap)
        if path[-1] in best:
            continue
        best[path[-1]] = cost, path
        for town, distance in graph[path[-1]].items():
            push(heap, (cost + distance, path + (town,)))
    return best


graph = {}
for road in "A-B:7 A-C:9 A-F:14 B-C:10 B-D:15 C-D:11.5 C-F:2 D-E:6 E-F:9.25 G-H:1".split():
    ends, _, length = road.partition(":")
    a, b = ends.split("-")
    graph.setdefault(a, {})[b] = graph.setdefault(b, {})[a] = float(length)

found = routes(graph, "A")
for town in sorted(graph):
    cost, path = found.get(town, (float("inf"), ()))
    print("%s %6.2f %s" % (town, cost, " > ".join(path) or "unreachable"))
