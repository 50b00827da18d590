"""A Python implementation with chosen faults, for testing the fuzzer.

faulty_python.py --fault a,b FILE    runs one program
faulty_python.py --fault a,b         runs many, by pyparity's protocol
faulty_python.py --list              prints each fault's subset, name and example as JSON
"""

import sys

import core_control  # noqa: F401
import core_values  # noqa: F401
import full  # noqa: F401
import tinypy  # noqa: F401
from planting import FAULTS, Implementation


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
    sys.stdout.reconfigure(encoding="utf-8")
    if arguments == ["--list"]:
        import json

        fields = ("subset", "name", "example")
        print(json.dumps([{key: getattr(it, key) for key in fields} for it in FAULTS.values()]))
        return
    names = []
    if arguments[:1] == ["--fault"]:
        names, arguments = arguments[1].split(","), arguments[2:]
    implementation = Implementation([FAULTS[name] for name in names])
    if arguments:
        with open(arguments[0], encoding="utf-8-sig") as file:
            implementation.run(file.read())
    else:
        serve(implementation)


main(sys.argv[1:])
