# PyPy 7.3.11: `str.expandtabs` counts UTF-8 bytes.
print("é\t".expandtabs())
