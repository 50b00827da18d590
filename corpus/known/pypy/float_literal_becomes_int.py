# PyPy 7.3.11: The literal `-9.223372036854776e18` is an integer.
print(-9.223372036854776e18)
