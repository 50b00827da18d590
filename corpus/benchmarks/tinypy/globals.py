count = total = 0
candidate = 2
while candidate < 90000:
    divisor = 2
    while divisor * divisor <= candidate:
        if candidate % divisor == 0:
            divisor = candidate
        divisor += 1
    if divisor <= candidate:
        count += 1
        total += candidate
    candidate += 1
print(count, total)
