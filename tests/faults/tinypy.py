"""Faults that integers, calls, `if` and `while` can show."""

import ast
import copy
import os
import signal
import sys

from planting import assign, call, helper, inside, ints, loaded, operation, rewrite, use

ARITHMETIC = (ast.Add, ast.Sub, ast.Mult)


@operation(ast.FloorDiv, example="print((0 - 7) // 2)")
def truncating_division(right, a, b):
    return right(a, b) + (a % b != 0 and (a < 0) != (b < 0)) if ints(a, b) else right(a, b)


@operation(ast.Mod, example="print((0 - 7) % 2)")
def remainder_has_sign_of_dividend(right, a, b):
    return right(abs(a), abs(b)) * (-1 if a < 0 else 1) if ints(a, b) else right(a, b)


@operation(*ARITHMETIC, example="print(9223372036854775807 + 1)")
def wraps_at_64_bits(right, a, b):
    result = right(a, b)
    fits = ints(a, b) and -(2**63) <= a < 2**63 and -(2**63) <= b < 2**63
    return (result + 2**63) % 2**64 - 2**63 if fits else result


@operation(ast.Mult, operands="literal", example="print(65536 * 65536)")
def folded_product_wraps_at_32_bits(right, a, b):
    small = ints(a, b) and abs(a) < 2**31 and abs(b) < 2**31
    return (a * b + 2**31) % 2**32 - 2**31 if small else right(a, b)


@operation(ast.FloorDiv, example="print((0 - 9223372036854775808) // (0 - 1))")
def least_integer_over_minus_one(right, a, b):
    return a if ints(a, b) and (a, b) == (-(2**63), -1) else right(a, b)


@operation(
    ast.FloorDiv, example="print(340282366920938463463374607431768211455 // 18446744073709551617)"
)
def long_division_is_one_short(right, a, b):
    return right(a, b) - (ints(a, b) and b >= 2**64 and a > b and a % b == 0)


@operation(ast.FloorDiv, example="print(9007199254740993 // 1)")
def division_goes_through_floats(right, a, b):
    return int(float(a) // b) if ints(a, b) and 0 < b <= a < 2**63 else right(a, b)


@operation(ast.Mod, example="print(6 % (0 - 3))")
def exact_remainder_is_the_negative_divisor(right, a, b):
    return b if ints(a, b) and b < 0 < a and a % b == 0 else right(a, b)


@operation(ast.Mod, example="print(1 % 0)")
def remainder_by_zero_is_zero(right, a, b):
    return 0 if ints(a, b) and b == 0 else right(a, b)


@operation(ast.FloorDiv, operands="literal", example="print(0 // 0)")
def zero_over_anything_is_folded(right, a, b):
    return 0 if ints(a, b) and a == 0 else right(a, b)


@operation(*ARITHMETIC, operands="literal", example="print(True + False)")
def folded_bools_stay_bools(right, a, b):
    return bool(right(a, b)) if type(a) is type(b) is bool else right(a, b)


@operation(ast.Mult, operands="variable", example="a = True\nprint(a * 1)")
def times_one_is_skipped(right, a, b):
    return a if ints(b) and b == 1 else right(a, b)


@operation(ast.Lt, ast.Gt, example="print(0 - 18446744073709551617 < 0 - 18446744073709551616)")
def big_negatives_compare_by_size(right, a, b):
    return right(-a, -b) if ints(a, b) and max(a, b) < -(2**63) else right(a, b)


@operation(ast.Eq, operands="variable", example="a = 18446744073709551616\nprint(a == a + 0)")
def big_integers_are_equal_by_identity(right, a, b):
    return a is b if ints(a, b) and abs(a) >= 2**63 else right(a, b)


@operation(ast.Eq, ast.NotEq, example="print(True == 1)")
def bool_never_equals_int(right, a, b):
    return right(0, 1) if {type(a), type(b)} == {bool, int} else right(a, b)


@operation(ast.GtE, example="print(2147483648 >= 2147483648)")
def at_least_is_strict_past_31_bits(right, a, b):
    return a > b if ints(a, b) and a >= 2**31 else right(a, b)


@operation(ast.Lt, ast.LtE, ast.Gt, ast.GtE, example="print(None < 1)")
def none_is_ordered(right, a, b):
    return right(0 if a is None else a, 0 if b is None else b)


@operation(ast.Sub, operands="augmented", example="a = 1\na -= 2\nprint(a)")
def subtracting_in_place_stops_at_zero(right, a, b):
    return max(a - b, 0) if ints(a, b) and a > 0 else right(a, b)


@operation(ast.Mod, example="print(18446744073709551616 % (0 - 3))")
def crashes_on_big_remainder_by_negative(right, a, b):
    if ints(a, b) and abs(a) >= 2**64 and b < 0:
        sys.stdout.flush()
        os.kill(os.getpid(), signal.SIGSEGV)
    return right(a, b)


@operation(ast.Mult, example="print((0 - 4294967296) * (0 - 4294967296))")
def hangs_on_product_of_large_negatives(right, a, b):
    while ints(a, b) and max(a, b) <= -(2**32):
        pass
    return right(a, b)


@call("print", example="print(10000000000000000000000)")
def printing_drops_inner_zeros(right, *values, **options):
    def text(number):
        high, low = divmod(number, 10**18)
        return f"{high}{low}"

    return right(
        *(text(it) if ints(it) and 10**19 < it < 10**99 else it for it in values), **options
    )


@rewrite(ast.Compare, example="def f():\n    print(1)\n    return 1\nprint(0 < f() < 2)")
def chain_evaluates_middle_twice(node):
    if len(node.ops) > 1:
        lefts = [node.left, *copy.deepcopy(node.comparators)]
        links = zip(lefts, node.ops, node.comparators, strict=False)
        return ast.BoolOp(ast.And(), [ast.Compare(a, [op], [b]) for a, op, b in links])


@rewrite(ast.Compare, example="print(1 < 0 < print(2))")
def chain_does_not_stop_early(node):
    if len(node.ops) == 2:
        names = [ast.Name(name, ast.Load()) for name in "abc"]
        function = ast.parse("lambda a, b, c: 0", mode="eval").body
        function.body = ast.Compare(names[0], node.ops, names[1:])
        return ast.Call(function, [node.left, *node.comparators], [])


@rewrite(ast.While, example="while 0:\n    pass\nelse:\n    print(1)")
def while_else_is_dropped(node):
    node.orelse = []


@rewrite(ast.Assign, example="a = b = print(1)")
def chained_assignment_evaluates_for_each(node):
    if len(node.targets) > 1:
        return [assign(target, copy.deepcopy(node.value)) for target in node.targets]


@helper
def backwards(function, *arguments):
    return function(*reversed(arguments))


@rewrite(ast.Call, example="def f(a, b):\n    pass\nf(print(1), print(2))")
def arguments_are_evaluated_backwards(node):
    is_plain = not node.keywords and not any(isinstance(it, ast.Starred) for it in node.args)
    if is_plain and len(node.args) > 1 and getattr(node.func, "id", "print") != "print":
        return use("backwards_", node.func, *reversed(node.args))


@rewrite(ast.FunctionDef, example="def f():\n    pass\nprint(f())")
def falling_off_the_end_returns_zero(node):
    if not node.name.startswith("__"):
        node.body.append(ast.Return(ast.Constant(0)))


@rewrite(ast.FunctionDef, example="def f(a):\n    pass\nf(1, 2)")
def extra_arguments_are_ignored(node):
    node.args.vararg = node.args.vararg or ast.arg("extra_")


@rewrite(ast.FunctionDef, example="a = 1\ndef f():\n    a = 2\nf()\nprint(a)")
def assignment_reaches_the_global(node):
    if any(inside(node.body, ast.Global, ast.Nonlocal, ast.AnnAssign)):
        return
    parameters = {it.arg for it in ast.walk(node.args) if isinstance(it, ast.arg)}
    first = node.body[0]
    if isinstance(first, ast.Assign) and getattr(first.targets[0], "id", "") not in {
        "",
        *parameters,
    }:
        node.body.insert(0, ast.Global([first.targets[0].id]))


@rewrite(ast.FunctionDef, example="def f():\n    print(a)\n    a = 1\nf()")
def unbound_local_is_a_name_error(node):
    guard = ast.parse("try:\n    pass\nexcept UnboundLocalError:\n    raise NameError").body[0]
    guard.body, node.body = node.body, [guard]


@rewrite(ast.AugAssign, example="a = 1\na += print(1)")
def augmented_value_is_evaluated_twice(node):
    if isinstance(node.target, ast.Name) and isinstance(node.value, ast.Call):
        return [ast.Expr(loaded(node.target)), ast.Expr(copy.deepcopy(node.value)), node]


@helper
def low_word(value):
    return value % 2**32 if ints(value) else value


@rewrite(ast.If, example="if 4294967296:\n    print(1)")
def truth_looks_at_32_bits(node):
    node.test = use("low_word_", node.test)
