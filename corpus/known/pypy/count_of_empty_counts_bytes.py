# PyPy 7.3.11: `"é".count("")` counts UTF-8 bytes.
print("é".count(""))
