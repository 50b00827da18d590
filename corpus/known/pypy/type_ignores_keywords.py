# PyPy 7.3.11: One-argument `type` accepts any keyword.
type(0, unknown=0)
