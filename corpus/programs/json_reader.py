"""Read JSON, and write it back with indentation."""

ESCAPES = {"n": "\n", "t": "\t", '"': '"', "\\": "\\", "/": "/"}
WORDS = {"true": True, "false": False, "null": None}


class Reader:
    def __init__(self, text):
        self.text, self.at = text, 0

    def take(self, word):
        while self.text[self.at : self.at + 1].isspace():
            self.at += 1
        found = self.text.startswith(word, self.at)
        self.at += len(word) * found
        return found

    def several(self, read, close):
        while not self.take(close):
            yield read()
            self.take(",")

    def string(self):
        parts = []
        while (c := self.text[self.at]) != '"':
            self.at += 1
            if c == "\\":
                c = self.text[self.at]
                digits = 4 if c == "u" else 0
                code = self.text[self.at + 1 : self.at + 1 + digits]
                c = chr(int(code, 16)) if digits else ESCAPES[c]
                self.at += 1 + digits
            parts.append(c)
        self.at += 1
        return "".join(parts)

    def member(self):
        key = self.value()
        self.take(":")
        return key, self.value()

    def value(self):
        if self.take("{"):
            return dict(self.several(self.member, "}"))
        if self.take("["):
            return list(self.several(self.value, "]"))
        if self.take('"'):
            return self.string()
        for word, meaning in WORDS.items():
            if self.take(word):
                return meaning
        rest = self.text[self.at :]
        numeral = rest[: len(rest) - len(rest.lstrip("+-.eE0123456789"))]
        self.at += len(numeral)
        return int(numeral) if numeral.lstrip("-").isdigit() else float(numeral)


def show(value, indent=""):
    inner = indent + "  "
    if isinstance(value, dict) and value:
        rows = [f"{inner}{key!a}: {show(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(rows) + "\n" + indent + "}"
    return ascii(value)


TEXT = r'{"name": "caf\u00e9\n", "sizes": [1, -2.5e-7, 1e22], "deep": {"a": null, "b": {}}}'
print(show(Reader(TEXT).value()))
