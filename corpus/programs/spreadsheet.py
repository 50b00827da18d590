"""Cells that recompute when what they read has changed."""


class Circular(ValueError):
    def __str__(self):
        return " needs ".join(self.args)


class Sheet:
    def __init__(self):
        self._formulas, self._values, self._active = {}, {}, []

    def __setattr__(self, name, formula):
        if name.startswith("_"):
            super().__setattr__(name, formula)
        else:
            self._formulas[name] = formula
            self._values.clear()

    def __getattr__(self, name):
        if name not in self._formulas:
            raise AttributeError(name)
        if name in self._active:
            raise Circular(*self._active, name)
        if name not in self._values:
            formula = self._formulas[name]
            self._active.append(name)
            try:
                print("  " * len(self._active) + "computing", name)
                self._values[name] = formula(self) if callable(formula) else formula
            finally:
                self._active.pop()
        return self._values[name]


sheet = Sheet()
sheet.price = 19.99
sheet.count = 3
sheet.net = lambda s: s.price * s.count
sheet.tax = lambda s: round(s.net * 0.075, 2)
sheet.total = lambda s: s.net + s.tax
print(sheet.total, sheet.tax)
sheet.count += 4
print(f"{sheet.total=:.3f}", getattr(sheet, "discount", 0))
sheet.price = lambda s: s.total / s.count
try:
    print(sheet.tax)
except ValueError as error:
    print(error, sheet._active)
