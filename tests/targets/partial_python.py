"""A small implementation that runs on CPython, with gaps, a bug, and its own way to report errors."""

import _ast
import sys

with open(sys.argv[1], encoding="utf-8") as file:
    tree = compile(file.read(), "program", "exec", _ast.PyCF_ONLY_AST)
nodes = [tree]
for node in nodes:
    if isinstance(node, (_ast.Try, _ast.ClassDef, _ast.Match)):
        print(f"{type(node).__name__} is beyond me", file=sys.stderr)
        sys.exit(4)
    if isinstance(getattr(node, "op", None), _ast.RShift):
        node.op = _ast.LShift()
    for field in node._fields:
        value = getattr(node, field)
        children = value if isinstance(value, list) else [value]
        nodes.extend(it for it in children if isinstance(it, _ast.AST))
del sys.modules["builtins"].divmod
try:
    exec(compile(tree, "program", "exec"), {"__name__": "__main__"})
except Exception as error:
    print(f"Uncaught {type(error).__name__}")
    sys.exit(3)
