"""An editor's buffer, with undo and redo."""


class Buffer:
    def __init__(self, text=""):
        self._characters = list(text)
        self._undo, self._redo = [], []

    def _splice(self, start, stop, new):
        old = self._characters[start:stop]
        self._characters[start:stop] = new
        return start, start + len(new), old

    def __setitem__(self, where, text):
        if not isinstance(where, slice):
            where = slice(where, where + 1 or None)
        start, stop, _ = where.indices(len(self))
        self._undo.append(self._splice(start, stop, text))
        self._redo.clear()

    def __delitem__(self, where):
        self[where] = ""

    def __getitem__(self, where):
        return "".join(self._characters[where])

    def __len__(self):
        return len(self._characters)

    def undo(self):
        self._redo.append(self._splice(*self._undo.pop()))

    def redo(self):
        self._undo.append(self._splice(*self._redo.pop()))


buffer = Buffer("the quick brown fox")
buffer[0] = buffer[0].upper()
buffer[4:9] = "naïve"
del buffer[-9:-3]
buffer[len(buffer) :] = " naps 😴"
buffer[-6:-2] = buffer[-3:-7:-1].swapcase()
print(buffer[:], len(buffer), "ï" in buffer)
try:
    while buffer:
        buffer.undo()
        print("undo:", buffer[:])
except IndexError:
    buffer.redo()
    buffer.redo()
finally:
    print("-".join(reversed(buffer)))
