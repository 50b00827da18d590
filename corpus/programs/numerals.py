"""Numbers in Roman numerals, in words and in other bases."""

ROMAN = dict(M=1000, CM=900, D=500, CD=400, C=100, XC=90, L=50, XL=40, X=10, IX=9, V=5, IV=4, I=1)
SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
SCALES = (10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred")


def to_roman(n):
    text = ""
    for symbol, value in ROMAN.items():
        times, n = divmod(n, value)
        text += symbol * times
    return text


def from_roman(text):
    values = [ROMAN[c] for c in text.upper()]
    return sum(-a if a < b else a for a, b in zip(values, values[1:] + [0]))


def in_words(n):
    if n < 0:
        return "minus " + in_words(-n)
    for size, name in SCALES:
        if n >= size:
            return f"{in_words(n // size)} {name} {in_words(n % size)}".removesuffix(" zero")
    return SMALL[n] if n < 20 else f"{TENS[n // 10 - 2]}-{SMALL[n % 10]}".replace("-zero", "")


def in_base(n, base):
    higher, digit = divmod(n, base)
    return (in_base(higher, base) if higher else "") + chr(digit + (48 if digit < 10 else 87))


print(all(from_roman(to_roman(n).lower()) == n for n in range(1, 400)))
print(max(map(to_roman, range(1, 2000, 37)), key=len))
for n in 0, 40, -115, 2_000_017, 987_654_321_000:
    print(f"{n:>16,}", in_words(n).capitalize())
for base in 2, 7, 16, 36:
    print(base, text := in_base(3**45, base), int(text, base) == 3**45)
