"""A Python implementation with chosen faults, for testing the fuzzer.

faulty_python.py --fault a,b FILE    runs one program
faulty_python.py --fault a,b         runs many, by pyparity's protocol
faulty_python.py --list              prints each fault's subset, name and example as JSON
"""

import sys

from planting import FAULTS, Implementation


def load(names=None):
    """Imports faults until these are there: start-up is most of what one program costs."""
    for module in ("tinypy", "core_values", "core_control", "full"):
        if names is None or not FAULTS.keys() >= set(names):
            __import__(module)


def serve(implementation):
    print("pyparity 1 with planted faults", flush=True)
    while request := sys.stdin.buffer.readline():
        length, mark = request.decode().split()
        source = sys.stdin.buffer.read(int(length)).decode()
        try:
            implementation.run(source)
        except BaseException as error:
            print(mark, "raise", type(error).__name__, mark, flush=True)
        else:
            print(mark, "ok", mark, flush=True)


def main(arguments):
    sys.stdout.reconfigure(encoding="utf-8", write_through=False)
    if arguments == ["--list"]:
        import json

        load()
        fields = ("subset", "name", "example")
        print(json.dumps([{key: getattr(it, key) for key in fields} for it in FAULTS.values()]))
        return
    names = []
    if arguments[:1] == ["--fault"]:
        names, arguments = arguments[1].split(","), arguments[2:]
    load(names)
    implementation = Implementation([FAULTS[name] for name in names])
    if arguments:
        with open(arguments[0], encoding="utf-8-sig") as file:
            implementation.run(file.read())
    else:
        serve(implementation)


main(sys.argv[1:])
