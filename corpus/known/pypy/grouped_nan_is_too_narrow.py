# PyPy 7.3.11: With a grouping option, NaN and infinity are padded one column short.
print(f"{float('nan'):9,}")
