def width():
    return 12
table = {0: [1]}
print(f"{table!s:{width()}}|", "%s %s" % (table, width()))
