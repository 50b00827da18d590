"""Faults in classes, generators, context managers, sets and `match`."""

import ast
import copy
from types import GeneratorType

from planting import assign, call, helper, inside, operation, rewrite, use

CLASS = "class A:\n    def {}:\n        {}\n"
MANAGER = CLASS.format("__enter__(self)", "return 1") + "    def __exit__(self, *a):\n        {}\n"


def is_instance(value):
    return type(value).__module__ == "__main__"


@operation(
    ast.Add,
    example=CLASS.format("__add__(a, b)", "return 1")
    + "class B(A):\n    def __radd__(a, b):\n        return 2\nprint(A() + B())",
)
def subclass_does_not_reflect_first(right, a, b):
    goes_first = is_instance(a) and type(a) in type(b).__mro__[1:] and hasattr(type(a), "__add__")
    if goes_first and (result := a.__add__(b)) is not NotImplemented:
        return result
    return right(a, b)


@operation(
    ast.Sub, ast.Mult, example=CLASS.format("__sub__(a, b)", "return NotImplemented") + "A() - 1"
)
def not_implemented_is_a_result(right, a, b):
    try:
        return right(a, b)
    except TypeError:
        if is_instance(a) and hasattr(type(a), f"__{right.__name__}__"):
            return NotImplemented
        raise


@operation(
    ast.Add,
    operands="augmented",
    example=CLASS.format("__iadd__(a, b)", "return 1") + "a = A()\na += 0\nprint(a == 1)",
)
def result_of_iadd_is_dropped(right, a, b):
    result = right(a, b)
    return a if is_instance(a) and hasattr(type(a), "__iadd__") else result


@operation(ast.NotEq, example=CLASS.format("__eq__(a, b)", "return True") + "print(A() != 1)")
def not_equal_ignores_eq(right, a, b):
    return a is not b if is_instance(a) and type(a).__ne__ is object.__ne__ else right(a, b)


@operation(ast.Gt, example=CLASS.format("__lt__(a, b)", "return True") + "print(1 > A())")
def comparison_is_not_reflected(right, a, b):
    if is_instance(b) and not is_instance(a):
        raise TypeError
    return right(a, b)


@operation(ast.In, example=CLASS.format("__contains__(a, b)", "return 2") + "print(1 in A())")
def contains_is_not_made_a_bool(right, item, items):
    is_own = is_instance(items) and hasattr(type(items), "__contains__")
    return items.__contains__(item) if is_own else right(item, items)


@operation(ast.Subscript, example=CLASS.format("__index__(a)", "return 0") + "print([1][A()])")
def index_method_is_not_used(right, items, index):
    if type(items) in (list, tuple, str) and is_instance(index):
        raise TypeError
    return right(items, index)


@helper
def truth_by_length(value):
    return len(value) if is_instance(value) and hasattr(type(value), "__len__") else value


@rewrite(
    ast.If,
    ast.IfExp,
    example=CLASS.format("__len__(a)", "return 0")
    + "    def __bool__(a):\n        return True\nprint(1 if A() else 2)",
)
def truth_prefers_length(node):
    node.test = use("truth_by_length_", node.test)


@call("str", example=CLASS.format("__repr__(a)", "return 'a'") + "print(str(A()))")
def str_does_not_fall_back_on_repr(right, *arguments, **named):
    if any(is_instance(it) and type(it).__str__ is object.__str__ for it in arguments):
        return "<object>"
    return right(*arguments, **named)


@rewrite(
    ast.ClassDef,
    example="class A:\n    a = 1\nclass B:\n    a = 2\nclass C(A, B):\n    pass\nprint(C.a)",
)
def bases_are_searched_backwards(node):
    node.bases.reverse()


@rewrite(ast.ClassDef, example="a = 1\nclass A:\n    a = 2\n    b = [a for c in [0]]\nprint(A.b)")
def comprehension_sees_class_scope(node):
    bound = set()
    for statement in node.body:
        if isinstance(statement, ast.Assign):
            if isinstance(value := statement.value, ast.ListComp):
                seen = sorted(bound & {it.id for it in inside([value], ast.Name)})
                statement.value = (
                    ast.parse(f"(lambda {','.join(seen)}: 0)({','.join(seen)})").body[0].value
                )
                statement.value.func.body = value
            bound |= {it.id for it in inside(statement.targets, ast.Name)}


@rewrite(
    ast.Attribute,
    example="class A:\n    def f(a):\n        a.__b = 1\na = A()\na.f()\nprint(hasattr(a, '_A__b'))",
)
def private_attributes_are_not_mangled(node):
    if node.attr.startswith("__") and not node.attr.endswith("__"):
        node.attr = "private" + node.attr


@rewrite(ast.FunctionDef, ast.ClassDef, example="@str\n@callable\ndef f():\n    pass\nprint([f])")
def decorators_apply_top_down(node):
    node.decorator_list.reverse()


@helper
def eager(items):
    return (item for item in list(items))


@rewrite(ast.GeneratorExp, example="a = (print(b) for b in [1])")
def generator_expression_is_eager(node):
    return use("eager_", node)


@helper
def values_only(items):
    for item in items:  # noqa: UP028
        yield item


@rewrite(
    ast.YieldFrom,
    example="def f():\n    return 1\n    yield\ndef g():\n    print((yield from f()))\nlist(g())",
)
def yield_from_only_passes_values_out(node):
    node.value = use("values_only_", node.value)


@call("generator.send", example="def f():\n    yield\nf().send(1)")
def send_starts_a_new_generator(right, generator, *arguments):
    is_new = generator.gi_frame and generator.gi_frame.f_lasti <= 2 and len(arguments) == 1
    return right(generator, *([None] if is_new else arguments))


@call(
    "generator.close",
    example="def f():\n    try:\n        yield\n    finally:\n        yield\na = f()\nnext(a)\na.close()",
)
def close_lets_a_generator_yield(right, generator, *arguments):
    try:
        return right(generator, *arguments)
    except RuntimeError:
        return None


@call(
    "next",
    example="def f():\n    return 1\n    yield\ntry:\n    next(f())\nexcept StopIteration as a:\n    print(a.value)",
)
def generator_return_value_is_lost(right, *arguments):
    try:
        return right(*arguments)
    except StopIteration as stop:
        if type(arguments[0]) is GeneratorType:
            stop.value, stop.args = None, ()
        raise


@helper
class Unforgiving:
    def __init__(self, manager):
        self.manager = manager

    def __enter__(self):
        return type(self.manager).__enter__(self.manager)

    def __exit__(self, *error):
        type(self.manager).__exit__(self.manager, *error)


@rewrite(ast.withitem, example=MANAGER.format("return True") + "with A():\n    1 // 0")
def exit_cannot_suppress(node):
    node.context_expr = use("Unforgiving_", node.context_expr)


@rewrite(
    ast.With,
    example=MANAGER.format("print(1)") + "def f():\n    with A():\n        return print(2)\nf()",
)
def exit_runs_before_the_returned_value(node):
    if isinstance(node.body[-1], ast.Return) and len(node.items) == 1:
        last, node.body[-1] = node.body[-1], ast.Pass()
        return [node, last]


@rewrite(ast.With, example=MANAGER.format("pass") + "with A() as a, A() as b:\n    print(b == 1)")
def second_with_target_gets_none(node):
    for item in node.items[1:]:
        if item.optional_vars:
            node.body.insert(0, assign(copy.deepcopy(item.optional_vars), ast.Constant(None)))


@rewrite(
    ast.Raise,
    example="try:\n    raise KeyError from ValueError\nexcept KeyError as a:\n    print(a.__cause__ is None)",
)
def cause_is_dropped(node):
    node.cause = None


@rewrite(ast.Match, example="match 1:\n    case True:\n        print(1)")
def true_pattern_matches_one(node):
    for case in node.cases:
        if isinstance(case.pattern, ast.MatchSingleton) and case.pattern.value is not None:
            case.pattern = ast.MatchValue(ast.Constant(int(case.pattern.value)))


@helper
def characters(subject):
    return list(subject) if type(subject) is str else subject


@rewrite(ast.Match, example="match 'a':\n    case [a]:\n        print(1)")
def sequence_pattern_matches_a_string(node):
    if isinstance(node.cases[0].pattern, ast.MatchSequence):
        node.subject = use("characters_", node.subject)


@rewrite(ast.match_case, example="match 1:\n    case 1 | 2 if 0:\n        print(1)")
def guard_of_alternatives_is_ignored(node):
    if isinstance(node.pattern, ast.MatchOr) and node.guard:
        node.guard = ast.Constant(True)


@rewrite(ast.Match, example="match {1: 2}:\n    case {1: a, **b}:\n        print(b)")
def rest_of_mapping_keeps_matched_keys(node):
    node.subject = ast.NamedExpr(ast.Name("subject_", ast.Store()), node.subject)
    for case in node.cases:
        if isinstance(case.pattern, ast.MatchMapping) and case.pattern.rest:
            case.body.insert(0, assign(case.pattern.rest, ast.Name("subject_", ast.Load())))


@operation(ast.Lt, example="print({1} < {1})")
def equal_set_is_a_proper_subset(right, a, b):
    return a <= b if type(a) is type(b) is set else right(a, b)


@operation(ast.BitOr, example="print(type(frozenset() | set()).__name__)")
def union_of_frozenset_and_set_is_a_set(right, a, b):
    return set(a) | b if type(a) is frozenset and type(b) is set else right(a, b)


@call("set.discard", example="set().discard(1)")
def discard_raises(right, members, *arguments):
    return members.remove(*arguments)
