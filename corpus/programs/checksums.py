"""Checksums and encodings made of bit operations."""

LETTERS = "".join(chr(ord("A") + i) for i in range(26))
ALPHABET = LETTERS + LETTERS.lower() + "0123456789+/"


def utf8(text):
    for code in map(ord, text):
        if code < 0x80:
            yield code
            continue
        extra = 1 + (code >= 0x800) + (code >= 0x10000)
        yield ~0x7F >> extra & 0xFF | code >> 6 * extra
        yield from (0x80 | code >> 6 * i & 0o77 for i in reversed(range(extra)))


def base64(data):
    for start in range(0, len(data), 3):
        group = data[start : start + 3]
        bits = sum(byte << 16 - 8 * i for i, byte in enumerate(group))
        letters = [ALPHABET[bits >> shift & 63] for shift in (18, 12, 6, 0)]
        yield "".join(letters[: len(group) + 1]).ljust(4, "=")


def crc32(data):
    crc = 0xFFFF_FFFF
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ 0xEDB88320 & -(crc & 1)
    return ~crc % (1 << 32)


def fnv1a(data):
    state = 0xCBF29CE484222325
    for byte in data:
        state = (state ^ byte) * 0x100000001B3 & (1 << 64) - 1
    return state


for text in "", "123456789", "žluťoučký", "雪 ☃ 🎿":
    data = list(utf8(text))
    print(ascii(text), "".join(base64(data)))
    print(f"  {crc32(data):#010x} {fnv1a(data):016X}", " ".join("%02x" % byte for byte in data))
