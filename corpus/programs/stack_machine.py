"""Assemble and run code for a stack machine."""

SOURCE = """
        push 27          ; how long is its Collatz sequence?
again:  dup | push 1 | eq | jump_if done
        count
        dup | push 2 | mod | jump_if odd
        push 2 | div | push 1 | jump_if again
odd:    push 3 | mul | push 1 | add | push 1 | jump_if again
done:   add
"""
BINARY = {
    "add": lambda a, b: a + b,
    "mul": lambda a, b: a * b,
    "div": lambda a, b: a // b,
    "mod": lambda a, b: a % b,
    "eq": lambda a, b: a == b,
}


def assemble(source):
    code, labels = [], {}
    for line in filter(None, source.splitlines()):
        label, colon, rest = line.split(";", 1)[0].rpartition(":")
        if colon:
            labels[label] = len(code)
        code.extend(part.split() for part in rest.split("|"))
    return [(name, *[labels.get(x) or int(x) for x in rest]) for name, *rest in code]


def execute(code):
    stack, at, counted, highest = [], 0, 0, 0
    try:
        while True:
            instruction, at = code[at], at + 1
            match instruction:
                case "push", value:
                    stack.append(value)
                case ("dup",):
                    stack += stack[-1:]
                case ("count",):
                    counted += 1
                case "jump_if", target:
                    at = target if stack.pop() else at
                case (name,):
                    stack[-2:] = [BINARY[name](*stack[-2:])]
            highest = max([highest, *stack])
    except TypeError:
        print("the stack ran out at", at - 1, stack)
    return counted, highest


print(execute(assemble(SOURCE)))
