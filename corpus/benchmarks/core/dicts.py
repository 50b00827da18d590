def count_words(rounds):
    words = ["w" + str(n * n % 1009) for n in range(2000)]
    counts = {}
    for _ in range(rounds):
        for word in words:
            counts[word] = counts.get(word, 0) + 1
    return max(counts.items(), key=lambda item: (item[1], item[0]))

def grid_paths(size):
    ways = {}
    for x in range(size):
        for y in range(size):
            ways[x, y] = (ways[x - 1, y] + ways[x, y - 1]) % 1000003 if x and y else 1
    return ways[size - 1, size - 1]

def churn(steps):
    live = {}
    for step in range(steps):
        live[step] = {"id": step, "even": step % 2 == 0}
        if step - 100 in live:
            del live[step - 100]
    return sum([record["id"] for record in live.values()])

print(count_words(400), grid_paths(400), churn(250000))
