"""Evaluate arithmetic by precedence climbing."""

BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "%": 2, "^": 3}
OPERATIONS = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a / b,
    "%": lambda a, b: a % b,
    "^": pow,
}


def tokens(text):
    at = 0
    while at < len(text):
        start = at
        while at < len(text) and (text[at].isdigit() or text[at] == "."):
            at += 1
        if at > start:
            word = text[start:at]
            yield float(word) if "." in word else int(word)
        else:
            if not text[at].isspace():
                yield text[at]
            at += 1


def operand(pending):
    token = pending.pop()
    if token == "-":
        return -expression(pending, 3)
    if token == "(":
        value = expression(pending)
        assert pending.pop() == ")"
        return value
    if isinstance(token, str):
        raise ValueError(token)
    return token


def expression(pending, weakest=1):
    left = operand(pending)
    while pending and BINDING.get(pending[-1], 0) >= weakest:
        symbol = pending.pop()
        right = expression(pending, BINDING[symbol] + (symbol != "^"))
        left = OPERATIONS[symbol](left, right)
    return left


for line in ["1 + 2 * 3", "2 ^ 3 ^ 4", "-7 % 3", "(1.5 + 2) / 7", "1 / (2 - 2)", "3 +", "* 2"]:
    try:
        result = expression(list(tokens(line))[::-1])
    except (ArithmeticError, IndexError, ValueError) as error:
        result = type(error).__name__
    print(f"{line:>15} = {result}")
