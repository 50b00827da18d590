# PyPy 7.3.11: `{**x}` treats a non-mapping as a sequence of pairs.
{**"a"}
