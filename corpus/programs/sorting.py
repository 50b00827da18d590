"""Sorting algorithms, and how many comparisons each needs."""

comparisons = 0


def less(a, b):
    global comparisons
    comparisons += 1
    return a < b


def insertion_sort(items):
    done = []
    for item in items:
        low, high = 0, len(done)
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if less(item, done[middle]) else (middle + 1, high)
        done.insert(low, item)
    return done


def merge_sort(items):
    if len(items) < 2:
        return items
    left, right = merge_sort(items[::2]), merge_sort(items[1::2])
    merged = []
    while left and right:
        merged.append((right if less(right[0], left[0]) else left).pop(0))
    return merged + left + right


def quick_sort(items):
    if not items:
        return []
    pivot, *rest = items
    sides = {True: [], False: []}
    for item in rest:
        sides[less(item, pivot)].append(item)
    return [*quick_sort(sides[True]), pivot, *quick_sort(sides[False])]


SAMPLES = {
    "scattered": [n * 73 % 101 for n in range(100)],
    "falling": list(range(40, 0, -1)),
    "mixed": [2**53 + 1, 2.0**53, -0.5, True, 10**30, 1e30, float("-inf")],
    "words": "pear Fig apple éclair fig Zucchini".split(),
}
for name, sample in SAMPLES.items():
    for algorithm in insertion_sort, merge_sort, quick_sort:
        comparisons = 0
        result = algorithm(sample[:])
        assert result == sorted(sample), (name, result)
        print(f"{name:10}{algorithm.__name__:16}{comparisons:4}")
    print(result[-7:])
