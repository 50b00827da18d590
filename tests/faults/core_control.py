"""Faults in the statements, scopes and order of evaluation of the `core` subset."""

import ast
import copy

from planting import assign, helper, inside, loaded, rewrite, use


@rewrite(ast.AugAssign, example="a = [1]\na[print(1) or 0] += 1")
def augmented_target_is_evaluated_twice(node):
    if isinstance(node.target, ast.Subscript):
        return [ast.Expr(loaded(node.target)), node]


@rewrite(ast.Assign, example="p, q = q, p = 1, 2\nprint(p)")
def chained_targets_are_assigned_backwards(node):
    node.targets.reverse()


@rewrite(ast.Assign, example="a, b = 1, 2\na, b = b, a\nprint(b)")
def tuple_assignment_goes_one_by_one(node):
    match node:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values) > 0:
            if not any(isinstance(it, ast.Starred) for it in targets + values):
                return [assign(*pair) for pair in zip(targets, values, strict=True)]


@rewrite(ast.Assign, example="a, b = [1, 2, 3]")
def unpacking_ignores_extra_values(node):
    match node.targets:
        case [ast.Tuple(targets)] if not any(isinstance(it, ast.Starred) for it in targets):
            targets.append(ast.Starred(ast.Name("extra_", ast.Store()), ast.Store()))


@rewrite(ast.Assign, example="a, *b = 1, 2\nprint(b)")
def starred_target_gets_a_tuple(node):
    for star in inside(node.targets, ast.Starred):
        if isinstance(star.value, ast.Name):
            return [node, assign(star.value.id, use("as_tuple_", loaded(star.value)))]


@helper
def as_tuple(items):
    return tuple(items)


@rewrite(ast.For, example="for a in []:\n    pass\nelse:\n    print(1)")
def for_else_is_dropped(node):
    node.orelse = []


@rewrite(ast.While, example="while 1:\n    break\nelse:\n    print(1)")
def while_else_runs_after_break(node):
    if node.orelse:
        orelse, node.orelse = node.orelse, []
        return [node, *orelse]


@rewrite(ast.For, example="for a in range(2):\n    pass\nprint(a)")
def range_variable_overshoots(node):
    match node:
        case ast.For(ast.Name(name), ast.Call(ast.Name("range"), [_])):
            step = f"try:\n    {name} += 1\nexcept Exception:\n    pass"
            node.orelse[:0] = ast.parse(step).body


@helper
def snapshot(items):
    return items.copy() if type(items) in (list, dict) else items


@rewrite(ast.For, example="a = [1, 2]\nfor b in a:\n    print(a.pop())")
def loop_goes_over_a_copy(node):
    node.iter = use("snapshot_", node.iter)


@rewrite(
    ast.Try,
    example="def f():\n    try:\n        1 // 0\n    finally:\n        print(1)\n        return\nf()",
)
def finally_runs_twice_when_it_returns(node):
    if node.finalbody and isinstance(node.finalbody[-1], ast.Return):
        node.finalbody[:0] = copy.deepcopy(node.finalbody[:-1])


@rewrite(
    ast.Try, example="for a in [1]:\n    try:\n        continue\n    finally:\n        print(1)"
)
def continue_skips_finally(node):
    if node.finalbody and isinstance(node.body[-1], ast.Continue) and not node.handlers:
        node.handlers = [ast.ExceptHandler(None, None, [*node.finalbody, ast.Raise()])]
        node.finalbody = []


@rewrite(ast.Try, example="try:\n    pass\nexcept Exception:\n    print(1)\nelse:\n    1 // 0")
def handlers_cover_the_else(node):
    node.body, node.orelse = node.body + node.orelse, []


@rewrite(ast.ExceptHandler, example="try:\n    1 // 0\nexcept Exception as a:\n    pass\na")
def exception_name_outlives_its_handler(node):
    if node.name:
        node.body.insert(0, assign(node.name, ast.Name("caught_", ast.Load())))
        node.name = "caught_"


@rewrite(ast.ExceptHandler, example="try:\n    [][0]\nexcept LookupError:\n    pass")
def lookup_error_is_no_base_of_index_error(node):
    for name in inside([node.type] if node.type else [], ast.Name):
        if name.id == "LookupError":
            name.id = "KeyError"


@rewrite(ast.Assign, example="a = [b for b in [1]]\nprint(b)")
def comprehension_variable_leaks(node):
    match node.value:
        case ast.ListComp(_, [ast.comprehension(ast.Name(name), items)]):
            last = getattr(items, "elts", [])[-1:]
            if last and isinstance(last[0], ast.Constant):
                return [node, assign(name, last[0])]
            if getattr(getattr(items, "func", None), "id", "") == "range":
                return [node, assign(name, ast.Constant(0))]


@rewrite(ast.DictComp, example="{print(1): print(2) for a in [0]}")
def dict_comprehension_evaluates_value_first(node):
    pair = use("swapped_", node.value, node.key)
    return use("as_dict_", ast.ListComp(pair, node.generators))


@helper
def swapped(value, key):
    return key, value


@helper
def as_dict(pairs):
    return dict(pairs)


@rewrite(ast.FunctionDef, example="def f(a=[]):\n    a.append(1)\n    print(a)\nf()\nf()")
def default_list_is_new_on_each_call(node):
    positional = node.args.posonlyargs + node.args.args
    for parameter, default in zip(positional[::-1], node.args.defaults[::-1], strict=False):
        if isinstance(default, ast.List | ast.Dict):
            name = parameter.arg
            node.body.insert(0, assign(name, use("snapshot_", ast.Name(name, ast.Load()))))


@rewrite(ast.FunctionDef, example="def f(a, /):\n    pass\nf(a=1)")
def positional_only_takes_keywords(node):
    node.args.args[:0], node.args.posonlyargs = node.args.posonlyargs, []


@rewrite(ast.Lambda, example="a = 1\nf = lambda: a\na = 2\nprint(f())")
def lambda_captures_by_value(node):
    parameters = {it.arg for it in ast.walk(node.args) if isinstance(it, ast.arg)}
    for name in inside([node.body], ast.Name):
        if name.id not in parameters and isinstance(name.ctx, ast.Load):
            node.args.kwonlyargs.append(ast.arg(name.id))
            node.args.kw_defaults.append(ast.Name(name.id, ast.Load()))
        break


@rewrite(
    ast.FunctionDef,
    example="def f(a):\n    def g():\n        def h():\n            return a\n        h()\n    g()\nf(1)",
)
def closure_reaches_one_level(node):
    def names(function, *types):
        return {it.id for it in inside(function.body, ast.Name) if isinstance(it.ctx, types)}

    def bound(function):
        parameters = {it.arg for it in ast.walk(function.args) if isinstance(it, ast.arg)}
        return parameters | names(function, ast.Store, ast.Del)

    for middle in inside(node.body, ast.FunctionDef):
        for inner in inside(middle.body, ast.FunctionDef):
            lost = (names(inner, ast.Load) & bound(node)) - bound(middle) - bound(inner)
            if lost and not any(inside(inner.body, ast.Nonlocal)):
                inner.body.insert(0, ast.Global(sorted(lost)))


@rewrite(ast.BoolOp, example="print(0 or 2 or 3)")
def long_or_gives_a_bool(node):
    if isinstance(node.op, ast.Or) and len(node.values) > 2:
        return ast.UnaryOp(ast.Not(), ast.UnaryOp(ast.Not(), node))


@rewrite(ast.Assert, example="assert 1, print(1)")
def assert_message_is_evaluated_eagerly(node):
    if node.msg:
        return [ast.Expr(copy.deepcopy(node.msg)), node]


@rewrite(ast.Delete, example="a = 1\ndel a\nprint(a)")
def deleted_variable_becomes_none(node):
    if all(isinstance(it, ast.Name) for it in node.targets):
        return [node, *(assign(it.id, ast.Constant(None)) for it in node.targets)]
