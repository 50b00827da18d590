class Clearing:
    def __repr__(self):
        table.clear()
        return "gone"


table = {1: Clearing(), 2: 3}
print(table)
