"""Reads programs, says that it is ready, and runs them once its input is closed."""

import io
import json
import os
import sys

programs: list[str] = json.loads(sys.stdin.readline())
print(flush=True)
sys.stdin.read()
for program in programs:
    sys.stdout = io.StringIO()
    try:
        exec(program, {"__name__": "__main__"})
    except BaseException:
        pass
os._exit(0)
