"""Turn a little Markdown into HTML."""

DOCUMENT = """# Notes on *tea*

Steep for **3 < 5** minutes,
then `pour & wait`.

- green
- black, *strong*
## Σοφία's café
"""
ENTITIES = str.maketrans({"<": "&lt;", ">": "&gt;", "&": "&amp;"})


def inline(text):
    text = text.translate(ENTITIES)
    for mark, tag in ("**", "b"), ("*", "i"), ("`", "code"):
        parts = text.split(mark)
        parts[1::2] = [f"<{tag}>{part}</{tag}>" for part in parts[1::2]]
        text = "".join(parts)
    return text


def slug(title):
    return "-".join("".join(c if c.isalnum() else " " for c in title.lower()).split())


def blocks(lines):
    kind, gathered = None, []
    for line in [*lines, ""]:
        new = line[0] if line.startswith(("#", "- ")) else line and "p"
        if gathered and (new != kind or new == "#"):
            yield kind, gathered
            gathered = []
        kind = new
        if line:
            gathered.append(line)


for kind, lines in blocks(DOCUMENT.splitlines()):
    if kind == "#":
        marks, title = lines[0].split(maxsplit=1)
        print('<h{0} id="{1}">{2}</h{0}>'.format(len(marks), slug(title), inline(title)))
    elif kind == "-":
        print("<ul>", *["  <li>%s</li>" % inline(line[2:]) for line in lines], "</ul>", sep="\n")
    else:
        print(f"<p>{inline(' '.join(lines))}</p>")
