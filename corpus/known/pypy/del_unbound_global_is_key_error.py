# PyPy 7.3.11: Deleting an unbound name that is declared global raises KeyError, not NameError.
global a
del a
