"""Stands before an instrumented program, and prints the values that its expressions have."""


def make_trace_() -> object:
    # Bound here, because the program may give these names other meanings.
    show, kind_of, length, every, text_of = print, type, len, all, repr
    integer, text, mapping = int, str, dict
    scalars = (bool, float, type(None), range)
    containers = (list, tuple, set, frozenset)
    named = (type, type(len))
    events_left = [50000]

    def is_plain(value: object, depth: int) -> bool:
        """Whether repr is short, runs none of the program's code and can be read back."""
        kind = kind_of(value)
        if kind is integer:
            return value.bit_length() < 1000  # type: ignore
        if kind is text:
            return length(value) < 200  # type: ignore
        if kind is mapping:
            value = [*value, *value.values()]  # type: ignore
        elif kind not in containers:
            return kind in scalars
        if depth == 0 or length(value) > 24:  # type: ignore
            return False
        return every(is_plain(item, depth - 1) for item in value)  # type: ignore

    def trace(site: int, value: object) -> object:
        if events_left[0]:
            events_left[0] -= 1
            if kind_of(value) in named:
                shown = value.__name__  # type: ignore
            else:
                shown = text_of(value) if is_plain(value, 3) else ""
            show(f"\x1e\x1f\x1e{site} {shown}")
        return value

    return trace


trace_ = make_trace_()
