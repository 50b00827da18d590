"""Prepares the embedded interpreter. Imports wait until they are needed, for a quick start."""

import _warnings
import builtins
import sys


class Stdout:
    """The harness adds `write`."""

    def flush(self) -> None:
        pass


def import_for_cpython(name: str, *_: object) -> None:
    """CPython imports a few helpers through the running program's `__import__`."""
    if name not in ("_pylong", "unicodedata"):
        raise ImportError(name)
    __import__(name)


def prepare(write: object, names: list[str]) -> dict[str, object]:
    """Redirects the output, and gives the built-ins that a program may see."""
    stdout = Stdout()
    vars(stdout)["write"] = write
    vars(sys).update(stdout=stdout, stderr=None, stdin=None)
    _warnings.filters.insert(0, ("ignore", None, Warning, None, 0))
    visible = {name: getattr(builtins, name) for name in names}
    visible["__build_class__"] = builtins.__build_class__
    visible["__import__"] = import_for_cpython
    return visible


def summary(error: BaseException) -> str:
    """Avoids `str(error)`, which could run a method of the program."""
    texts = [it for it in vars(BaseException)["args"].__get__(error) if type(it) is str]
    return ": ".join([type(error).__name__, *texts])


def traceback(error: BaseException, file: str, source: str) -> str:
    import linecache
    from traceback import format_exception

    linecache.cache[file] = (len(source), None, [f"{it}\n" for it in source.split("\n")], file)
    return "".join(format_exception(error))
