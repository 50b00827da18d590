"""Faults in the numbers, strings and containers of the `core` subset."""

import ast
import math

from planting import call, formatting, ints, operation


def floats(*values):
    return all(type(value) is float and math.isfinite(value) for value in values)


@operation(ast.Mod, example="print(-8.5 % 3)")
def float_remainder_has_sign_of_dividend(right, a, b):
    result = right(a, b)
    return math.fmod(a, b) if floats(a, result) else result


@operation(ast.FloorDiv, example="print(1 // 0.1)")
def float_floor_division_rounds_first(right, a, b):
    result = right(a, b)
    return float(math.floor(a / b)) if floats(result) and result else result


@operation(ast.USub, operands="variable", example="a = 0.0\nprint(-a)")
def negating_zero_loses_the_sign(right, a):
    return 0.0 - a if floats(a) else right(a)


@operation(ast.Div, example="print(9007199254740993 / 3)")
def true_division_converts_first(right, a, b):
    return float(a) / float(b) if ints(a, b) else right(a, b)


@operation(ast.Eq, example="print(9007199254740993 == 9007199254740992.0)")
def int_is_compared_as_float(right, a, b):
    return float(a) == b if ints(a) and floats(b) and abs(a) < 2**99 else right(a, b)


@operation(ast.RShift, example="print(68719476736 >> 4)")
def right_shift_keeps_32_bits(right, a, b):
    return right(a % 2**32, b) if ints(a, b) and a > 0 else right(a, b)


@operation(ast.LShift, example="print(1 << 64)")
def shift_by_exactly_64_does_nothing(right, a, b):
    return a if ints(a, b) and b == 64 else right(a, b)


@operation(ast.BitAnd, ast.BitOr, ast.BitXor, example="print(True & False)")
def bitwise_bools_give_ints(right, a, b):
    return int(right(a, b)) if type(a) is type(b) is bool else right(a, b)


@operation(ast.BitAnd, example="print(-18446744073709551617 & 3)")
def big_negative_is_masked_by_its_size(right, a, b):
    return right(-a, b) if ints(a, b) and a < -(2**63) else right(a, b)


@operation(ast.Pow, example="print(0 ** 0)")
def zero_to_the_zero_is_zero(right, a, b):
    return 0 if ints(a, b) and a == b == 0 else right(a, b)


@call("round", example="print(round(2.5))")
def round_half_goes_up(right, *arguments, **named):
    if len(arguments) == 1 and not named and floats(*arguments) and arguments[0] % 1 == 0.5:
        return math.ceil(arguments[0])
    return right(*arguments, **named)


@call("round", example="print(round(-0.01, 1))")
def round_loses_negative_zero(right, *arguments, **named):
    result = right(*arguments, **named)
    return result + 0.0 if floats(result) else result


@call("int", example="print(int('1_0'))")
def int_refuses_underscores(right, *arguments, **named):
    if arguments and type(arguments[0]) is str and "_" in arguments[0]:
        raise ValueError
    return right(*arguments, **named)


@call("hex", "oct", "bin", example="print(hex(-1))")
def sign_follows_the_base_prefix(right, *arguments, **named):
    text = right(*arguments, **named)
    return f"{text[1:3]}-{text[3:]}" if text[0] == "-" else text


@call("max", example="print(max(1, 1.0))")
def max_keeps_the_last_of_equals(right, *arguments, **named):
    return right(*(arguments[::-1] if len(arguments) > 1 else arguments), **named)


@call("sorted", example="print(sorted([1, 1.0], reverse=True))")
def reverse_sort_is_unstable(right, *arguments, reverse=False, **named):
    return right(*arguments, **named)[:: -1 if reverse else 1]


@call("enumerate", example="print(list(enumerate('a', -1)))")
def enumerate_ignores_negative_start(right, *arguments, **named):
    is_negative = len(arguments) == 2 and ints(arguments[1]) and arguments[1] < 0
    return right(*(arguments[:1] if is_negative else arguments), **named)


@call("zip", example="a = zip('a')\nprint(list(a), list(a))")
def zip_can_be_consumed_twice(right, *arguments, **named):
    rows = right(*arguments, **named)
    is_plain = all(type(it) in (list, tuple, str) for it in arguments)
    return list(rows) if is_plain and not named else rows


@call("len", example="print(len(range(5, 0, -2)))")
def length_of_descending_range_rounds_down(right, *arguments, **named):
    if len(arguments) == 1 and type(span := arguments[0]) is range and span.step < 0:
        return max((span.stop - span.start) // span.step, 0)
    return right(*arguments, **named)


@call("len", example="print(len('é'))")
def length_counts_bytes(right, *arguments, **named):
    return right(*(it.encode() if type(it) is str else it for it in arguments), **named)


@call("repr", example='print(repr("\'"))')
def repr_always_uses_single_quotes(right, *arguments, **named):
    text = right(*arguments, **named)
    return "'" + text[1:-1].replace("'", "\\'") + "'" if text.startswith('"') else text


@formatting(example="print(f'{42.0:#.0f}')")
def alternate_form_of_float_is_ignored(right, *arguments):
    if len(arguments) == 2 and floats(arguments[0]) and type(arguments[1]) is str:
        return right(arguments[0], arguments[1].replace("#", ""))
    return right(*arguments)


@formatting(example="print(f'{1e999:9,}')")
def grouped_infinity_loses_its_width(right, *arguments):
    text = right(*arguments)
    return text.strip() if "inf" in text and "," in str(arguments[-1]) else text


@formatting(example="print(f'{-5:04}')")
def zero_padding_goes_before_the_sign(right, *arguments):
    text = right(*arguments)
    if ints(arguments[0]) and text.startswith("-0") and text[1:].isdigit():
        return str(arguments[0]).rjust(len(text), "0")
    return text


@operation(ast.Mod, example="print('%-3d|' % 1)")
def percent_ignores_left_alignment(right, a, b):
    return right(a.replace("%-", "%") if type(a) is str else a, b)


@call("str.center", example="print('ab'.center(5) + '|')")
def center_leans_left(right, text, *arguments):
    padded = right(text, *arguments)
    fill = arguments[1] if len(arguments) > 1 else " "
    return (fill * ((len(padded) - len(text)) // 2) + text).ljust(len(padded), fill)


@call("str.find", example="print('a'.find('', 5))")
def empty_string_is_found_past_the_end(right, text, *arguments):
    found = right(text, *arguments)
    return len(text) if found < 0 and arguments[0] == "" else found


@call("str.split", example="print(''.split(','))")
def splitting_nothing_gives_nothing(right, text, *arguments, **named):
    return right(text, *arguments, **named)[: None if text else 0]


@call("str.replace", example="print('a'.replace('a', 'b', 0))")
def replace_count_zero_means_all(right, text, *arguments, **named):
    return right(text, *(arguments[:2] if arguments[2:] == (0,) else arguments), **named)


@call("str.upper", example="print('é'.upper())")
def upper_knows_only_ascii(right, text, *arguments):
    right(text, *arguments)
    return text.encode().upper().decode()


@operation(ast.Subscript, example="print('planet'[4:0:-1])")
def negative_step_includes_the_stop(right, items, index):
    if type(index) is slice and ints(index.stop, index.step) and index.step < 0 == index.stop:
        index = slice(index.start, None, index.step)
    return right(items, index)


@operation(ast.Subscript, example="print([1, 2][-3])")
def index_one_before_the_start_wraps(right, items, index):
    wraps = type(items) is list and ints(index) and index == -len(items) - 1
    return right(items, -1 if wraps else index)


@operation(ast.Subscript, example="a = [1]\nb = a[:]\nb.append(2)\nprint(a)")
def whole_slice_is_an_alias(right, items, index):
    is_whole = type(index) is slice and index.start is index.stop is index.step is None
    return items if is_whole and type(items) is list else right(items, index)


@operation(ast.Add, operands="augmented", example="a = b = []\na += [1]\nprint(b)")
def adding_in_place_copies_the_list(right, a, b):
    return right(a.copy() if type(a) is list else a, b)


@operation(ast.Mult, example="a = [[]] * 2\na[0].append(1)\nprint(a)")
def repetition_copies_inner_lists(right, a, b):
    result = right(a, b)
    if type(result) is list:
        result[:] = [it.copy() if type(it) is list else it for it in result]
    return result


@operation(ast.In, example="print(1 in range(0, 4, 2))")
def range_membership_ignores_the_step(right, item, items):
    if ints(item) and type(items) is range and items.step > 0:
        return items.start <= item < items.stop
    return right(item, items)


@operation(ast.Lt, example="print((2,) < (1, 0))")
def tuples_compare_by_length_first(right, a, b):
    return len(a) < len(b) if type(a) is type(b) is tuple and len(a) != len(b) else right(a, b)


@call("list.insert", example="a = [1, 2]\na.insert(-1, 3)\nprint(a)")
def insert_at_negative_index_is_one_late(right, items, *arguments):
    if len(arguments) == 2 and ints(arguments[0]) and -len(items) <= arguments[0] < 0:
        return right(items, len(items) + arguments[0] + 1, arguments[1])
    return right(items, *arguments)


@call("dict.pop", example="a = {1: 1, 2: 2, 3: 3}\na.pop(1)\nprint(a)")
def pop_moves_the_last_key_forward(right, entries, *arguments):
    before = len(entries)
    value = right(entries, *arguments)
    if 1 < len(entries) < before:
        *others, last = entries.items()
        entries.clear()
        entries.update([last, *others])
    return value


@call("dict.setdefault", example="print({1: 0}.setdefault(1, 2))")
def setdefault_replaces_false_values(right, entries, *arguments):
    if not right(entries, *arguments) and len(arguments) == 2:
        entries[arguments[0]] = arguments[1]
    return entries[arguments[0]]
