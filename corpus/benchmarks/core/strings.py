def caesar(text, shift):
    out = ""
    for letter in text:
        if "a" <= letter <= "z":
            out += chr((ord(letter) - 97 + shift) % 26 + 97)
        else:
            out += letter
    return out

def report(rows):
    size = 0
    for row in range(rows):
        line = f"{row},item-{row % 97},{row * 3:>8}"
        fields = line.split(",")
        if fields[1].endswith("7"):
            size += len("|".join(fields).upper().replace("-", "_"))
        size += len(fields[2].strip()) + line.find("item") + len(line[2:6])
    return size

text = "sphinx of black quartz, judge my vow. " * 100
for shift in range(200):
    text = caesar(text, shift)
print(text[:40], report(150000))
