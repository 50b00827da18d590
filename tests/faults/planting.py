"""How a fault is declared, and how chosen faults are put into a program's tree.

A fault is a function named for what goes wrong. Its decorator says where it applies and gives
an example that shows it. Most get `right`, which does what Python does, and then the operands.
"""

import ast
import builtins
import copy
import operator
import sys
from functools import partial
from types import SimpleNamespace

FAULTS = {}
HELPERS = {}

OPERATORS = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Div: "truediv",
    ast.Pow: "pow",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.MatMult: "matmul",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.USub: "neg",
    ast.Invert: "invert",
    ast.In: "contains",
    ast.Subscript: "getitem",
}


def declare(kind, places, example, **details):
    def register(function):
        subset = function.__module__.split("_")[0]
        fault = SimpleNamespace(name=function.__name__, subset=subset, kind=kind, places=places)
        vars(fault).update(details, function=function, example=example + "\n")
        FAULTS[fault.name] = fault
        return function

    return register


def operation(*operators, example, operands="any"):
    """Wraps operators. `operands` may narrow that to "literal", "variable" or "augmented"."""
    return declare("operation", operators, example, operands=operands)


def call(*names, example):
    """Wraps built-ins (`round`) and methods (`str.center`), which also get their receiver."""
    return declare("call", names, example)


def formatting(*, example):
    """Wraps the formatting of a value by a spec, in an f-string or by `format`."""
    return declare("call", ("format",), example)


def rewrite(*node_types, example):
    """Changes nodes in place, or returns what stands in their place."""
    return declare("rewrite", node_types, example)


def helper(function):
    """Makes a function one that rewritten programs can call, with an underscore after its name."""
    HELPERS[function.__name__ + "_"] = function
    return function


def use(function_name, *arguments):
    return ast.Call(ast.Name(function_name, ast.Load()), list(arguments), [])


def loaded(target):
    """A target as the expression that reads it."""
    target = copy.deepcopy(target)
    target.ctx = ast.Load()
    return target


def assign(target, value):
    target = ast.Name(target, ast.Store()) if isinstance(target, str) else target
    return ast.Assign([target], value)


def inside(statements, *node_types):
    """The nodes of these types in a block, but not those in the functions that it defines."""
    for node in statements:
        if isinstance(node, node_types):
            yield node
        if not isinstance(node, ast.FunctionDef | ast.Lambda | ast.ClassDef):
            yield from inside(ast.iter_child_nodes(node), *node_types)


def ints(*values):
    return all(type(value) is int for value in values)


def is_literal(node):
    if isinstance(node, ast.UnaryOp):
        return is_literal(node.operand)
    return isinstance(node, ast.Constant) or getattr(node, "is_literal", False)


def wrapped(right, faults):
    for fault in faults:
        right = partial(fault.function, right)
    return right


class Implementation:
    def __init__(self, faults):
        self.builtins = {**vars(builtins), **HELPERS, "callee_": self.callee}
        self.faults = {}
        for fault in faults:
            for place in fault.places:
                self.faults.setdefault((fault.kind, place), []).append(fault)
        self.called = {place.split(".")[-1] for kind, place in self.faults if kind == "call"}

    def run(self, source):
        tree = ast.fix_missing_locations(self.visit(ast.parse(source)))
        try:
            code = compile(tree, "program.py", "exec")
            exec(code, {"__name__": "__main__", "__builtins__": self.builtins})
        finally:
            sys.stdout.flush()

    def visit(self, node):
        if isinstance(node, ast.pattern):
            for pattern in ast.walk(node):
                self.rewritten(pattern)
            return node
        if isinstance(node, ast.BinOp):
            node.is_literal = is_literal(node.left) and is_literal(node.right)
        for field in node._fields:
            child = getattr(node, field, None)
            if isinstance(child, list):
                visited = (self.visit(it) if isinstance(it, ast.AST) else it for it in child)
                child[:] = [one for it in visited for one in (it if type(it) is list else [it])]
            elif isinstance(child, ast.AST) and child._fields:
                setattr(node, field, self.visit(child))
        new = self.rewritten(node)
        return self.hooked(node) if new is None else new

    def rewritten(self, node):
        for fault in self.faults.get(("rewrite", type(node)), ()):
            if (new := fault.function(node)) is not None:
                return new
        return None

    def hooked(self, node):
        match node:
            case ast.BinOp(left, op, right):
                return self.operate(node, type(op), left, right) or node
            case ast.UnaryOp(op, operand):
                return self.operate(node, type(op), operand) or node
            case ast.Compare(left, [op], [right]):
                return self.operate(node, type(op), left, right) or node
            case ast.Subscript(value, index, ast.Load()):
                return self.operate(node, ast.Subscript, value, index) or node
            case ast.AugAssign(ast.Name() as target, op, value):
                updated = self.operate(node, type(op), loaded(target), value)
                return assign(target, updated) if updated else node
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in self.called:
                node.func = use("callee_", node.func)
            case ast.FormattedValue(value, -1, spec) if spec and "format" in self.called:
                function = use("callee_", ast.Name("format", ast.Load()))
                return ast.FormattedValue(ast.Call(function, [value, spec], []), -1, None)
        return node

    def operate(self, node, op, *operands):
        faults = self.faults.get(("operation", op))
        if not faults:
            return None
        in_place = isinstance(node, ast.AugAssign)
        forms = ["any", "literal" if all(map(is_literal, operands)) else "variable"]
        forms += ["augmented"] * in_place
        name = "_".join([op.__name__, *forms, ""])
        if name not in self.builtins:
            right = getattr(operator, f"__{'i' * in_place}{OPERATORS[op]}__")
            if op is ast.In:
                right = is_in
            self.builtins[name] = wrapped(right, [it for it in faults if it.operands in forms])
        new = use(name, *operands)
        new.is_literal = getattr(node, "is_literal", False)
        return new

    def callee(self, function):
        """A built-in or a bound method of a built-in type, with its faults."""
        if type(function) not in (type, type(len)):
            return function
        name = function.__name__
        if getattr(builtins, name, None) is function:
            return wrapped(function, self.faults.get(("call", name), ()))
        receiver = getattr(function, "__self__", None)
        faults = self.faults.get(("call", f"{type(receiver).__name__}.{name}"))
        if not faults:
            return function
        return partial(wrapped(getattr(type(receiver), name), faults), receiver)


def is_in(item, container):
    return item in container
