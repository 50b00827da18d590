# MicroPython 1.29.0: `,` is accepted with format types that CPython refuses it for.
"{a:,n}".format(a=0)
