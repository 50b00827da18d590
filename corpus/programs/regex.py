"""Regular expressions, matched by backtracking through generators."""


def alternatives(pattern):
    branches = [[]]
    while pattern and pattern[0] != ")":
        c = pattern.pop(0)
        if c == "|":
            branches.append([])
        elif c in "*+?":
            branches[-1][-1] = (c, branches[-1][-1])
        elif c == "(":
            branches[-1].append(alternatives(pattern))
            pattern.pop(0)
        elif c == "[":
            end = pattern.index("]")
            branches[-1].append(frozenset(pattern[:end]))
            del pattern[: end + 1]
        else:
            branches[-1].append(... if c == "." else frozenset(c))
    return "|", branches


def ends(node, text, at):
    match node:
        case frozenset() if text[at : at + 1] in node:
            yield at + 1
        case "|", branches:
            for branch in branches:
                yield from ends(branch, text, at)
        case "+", inner:
            yield from ends([inner, ("*", inner)], text, at)
        case ("*" | "?") as how, inner:
            for end in ends(inner, text, at):
                yield from ends(node, text, end) if how == "*" and end > at else [end]
            yield at
        case []:
            yield at
        case [first, *rest]:
            for end in ends(first, text, at):
                yield from ends(rest, text, end)
        case _ if node is ... and at < len(text):
            yield at + 1


WORDS = ["", "ab", "abab", "color", "colour", "3.14", "-20", "añb"]
for pattern in ["(ab)*", "colou?r|a.b", "-?[0123456789]+([.][0123456789]+)?"]:
    tree = alternatives(list(pattern))
    print(pattern, [word for word in WORDS if len(word) in ends(tree, word, 0)])
