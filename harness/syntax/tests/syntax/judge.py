"""Reads NUL-separated pairs of programs, and says of each pair whether they mean the same."""

import ast
import sys
import warnings


class Plain(ast.NodeTransformer):
    """Drops what only records spelling."""

    def visit_Constant(self, node):
        return ast.Constant(node.value)

    def visit_JoinedStr(self, node):
        self.generic_visit(node)
        return ast.JoinedStr(
            [part for part in node.values if getattr(part, "value", 0) != ""]
        )

    def visit_FormattedValue(self, node):
        self.generic_visit(node)
        if node.format_spec and not getattr(node.format_spec, "values", True):
            node.format_spec = None
        return node


def meaning(source):
    compile(source, "program", "exec")
    return ast.dump(Plain().visit(ast.parse(source)))


warnings.simplefilter("ignore")
programs = sys.stdin.buffer.read().split(b"\0")
for first, second in zip(programs[::2], programs[1::2]):
    try:
        if meaning(first) != meaning(second):
            print("differ:", first, second)
    except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
        print("rejected:", error, repr(getattr(error, "text", first)))
