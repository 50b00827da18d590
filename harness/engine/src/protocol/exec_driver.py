"""Speaks pyparity's protocol over `exec`, in as little of Python as will do.

A call of `serve`, or a call of `run` for each program, is added at the end.
"""

import sys


def say(*words: str) -> None:
    print(*words)
    try:
        sys.stdout.flush()
    except AttributeError:
        pass  # An implementation that cannot flush does not buffer whole lines.


def run(source: str, mark: str) -> None:
    try:
        exec(source, {"__name__": "__main__"})
    except BaseException as error:
        name = type(error).__name__
        # `str(error)` could call a method of the program, which might print.
        texts = [it for it in error.args if type(it) is str]
        if name == "KeyError":
            texts = [repr(it) for it in texts]
        say(mark, "raise", name, ": ".join([name] + texts), mark)
    else:
        say(mark, "ok", mark)


def serve() -> None:
    requests = sys.stdin.buffer
    while True:
        header = requests.readline().decode().split()
        if not header:
            break
        run(requests.read(int(header[0])).decode(), header[1])


say("pyparity 1")
