"""Write table.txt: what CPython says of each character, and where its versions disagree.

Usage: python3 write_table.py PYTHON... > table.txt, naming each supported CPython, oldest first.
"""

import itertools
import json
import subprocess
import sys
from collections.abc import Iterator

# The other planes hold nothing, or characters for private use, which have no properties.
CODES = [*range(0x40000), *range(0xE0000, 0xE1000)]


def properties(c: str) -> str:
    """The letters that `LETTERS` in mod.rs lists."""
    # No method shows whether a character is case-ignorable, but a sigma after it does.
    sigmas = f"a{c}\u03a3".lower()[-1] + f"{c}\u03a3".lower()[-1]
    tests = {
        "a": c.isalpha(),
        "d": c.isdecimal(),
        "g": c.isdigit(),
        "n": c.isnumeric(),
        "l": c.islower(),
        "u": c.isupper(),
        "t": c.istitle() and not c.isupper(),
        "i": sigmas == "\u03c2\u03c3",
        "p": c.isprintable(),
        "b": c.isidentifier(),
        "c": f"a{c}".isidentifier(),
    }
    return "".join(itertools.compress(tests, tests.values()))


def describe(c: str) -> list[str]:
    return [properties(c), c.lower(), c.upper(), c.title(), c.casefold()]


def hexadecimal(text: str) -> str:
    return " ".join(f"{ord(c):x}" for c in text)


def rows(versions: list[list[list[str]]]) -> Iterator[str]:
    previous = None
    for code, *accounts in zip(CODES, *versions):
        letters, lower, upper, title, folded = accounts[-1]
        disputed = {x for it in accounts for x in set(it[0]) ^ set(letters)}
        if any(it[1:] != accounts[-1][1:] for it in accounts):
            disputed.add("m")
        current = f"{letters or '-'} {''.join(sorted(disputed)) or '-'}"
        if current != previous:
            yield f"from {code:x} {current}"
        previous = current
        if title != upper:
            yield f"title {code:x} {hexadecimal(title)}"
        if folded != lower:
            yield f"fold {code:x} {hexadecimal(folded)}"


def main() -> None:
    pythons = sys.argv[1:]
    if not pythons:
        print(json.dumps([describe(chr(code)) for code in CODES]))
        return
    versions = [
        json.loads(subprocess.check_output([python, __file__])) for python in pythons
    ]
    print("# Written by write_table.py. The rows, with code points in hexadecimal:")
    print("#   from CODE PROPERTIES DISPUTED   holds until the next such row")
    print(
        "#   title CODE CODE...              the title case, where it is not the upper case"
    )
    print(
        "#   fold CODE CODE...               the folded case, where it is not the lower case"
    )
    print(*rows(versions), sep="\n")


if __name__ == "__main__":
    main()
