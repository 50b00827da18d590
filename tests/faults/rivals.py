"""pyparity's reducer beside Shrink Ray and pysource-minimize, both from PyPI.

Each gets the same failing program and the same target command, with one process for each
candidate and one job. Times are processor
seconds. Sizes are tokens, so that layout does not count. A rival that is not
installed is left out. The flags are those of Shrink Ray 26.4.
"""

import argparse
import importlib.util
import io
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
import tokenize
from pathlib import Path

from driving import DEFAULT_PYPARITY, all_faults, command_with, first_finding, output_of, shows

FAULTS = [
    "truncating_division",
    "remainder_has_sign_of_dividend",
    "wraps_at_64_bits",
    "folded_bools_stay_bools",
    "remainder_by_zero_is_zero",
    "chain_evaluates_middle_twice",
    "while_else_is_dropped",
    "falling_off_the_end_returns_zero",
    "chained_assignment_evaluates_for_each",
    "bool_never_equals_int",
]

# Interesting: both sides end as they did on the whole program, and they differ in
# something other than an address.
TEST = """#!/bin/sh
run() {{ timeout 2 "$@" {file} 2>/dev/null; echo "status $?"; }}
right=$(run {reference})
case "$right" in *"status {reference_status}") ;; *) exit 1 ;; esac
case "$right" in *" at 0x"*) exit 1 ;; esac
wrong=$(run {target})
case "$wrong" in *"status {target_status}") ;; *) exit 1 ;; esac
[ "$right" != "$wrong" ] && echo diverges
"""


def tokens(source):
    found = tokenize.generate_tokens(io.StringIO(source).readline)
    return sum(bool(it.string.strip()) and it.type != tokenize.COMMENT for it in found)


def processor_seconds():
    return sum(os.times()[:4])


def status(command, path):
    return output_of("sh", "-c", '"$@" >/dev/null 2>&1; echo $?', "sh", *command, path).strip()


def write_test(fault, program):
    reference, target = [sys.executable, "-S"], command_with([fault])
    test = program.with_name("test.sh")
    test.write_text(
        TEST.format(
            file=program.name,
            reference=shlex.join(reference),
            target=shlex.join(target),
            reference_status=status(reference, program),
            target_status=status(target, program),
        )
    )
    test.chmod(0o755)
    return test


def by_pyparity(options, fault, program):
    target = shlex.join(command_with([fault])) + " {}"
    # The widest subset, because the rivals are held to none.
    command = (options.pyparity, "reduce", program, "--subset", "full", "--target", target)
    program.write_text(output_of(*command, env={**os.environ, "RAYON_NUM_THREADS": "1"}))


def by_shrink_ray(options, fault, program):
    flags = ["--ui=basic", "--parallelism=1", "--input-type=basename", "--formatter=none"]
    command = [options.shrinkray, *flags, "--no-history", write_test(fault, program), program]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=program.parent, **quiet) as process:
        while process.poll() is None and seconds_used_by(process) < options.seconds:
            time.sleep(0.5)
        if process.poll() is None:
            process.terminate()
            print("  Shrink Ray was stopped: below are its best so far, and less than its time")
        elif process.returncode:
            sys.exit(f"this failed: {shlex.join(map(str, command))}")


def seconds_used_by(process):
    """Processor time, with that of the children that it has waited for."""
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def by_pysource_minimize(options, fault, program):
    from pysource_minimize import minimize

    test = write_test(fault, program)

    def diverges(source):
        program.write_text(source)
        return bool(output_of(test, cwd=program.parent))

    program.write_text(minimize(program.read_text(), diverges))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faults", nargs="*", default=FAULTS)
    parser.add_argument("--pyparity", default=DEFAULT_PYPARITY, type=os.path.abspath)
    parser.add_argument("--shrinkray", default=shutil.which("shrinkray"))
    parser.add_argument(
        "--seconds", type=int, default=300, help="of processor time, for Shrink Ray"
    )
    parser.add_argument(
        "--keep", type=Path, help="a folder for the programs, reused if it has them"
    )
    options = parser.parse_args()
    reducers = [by_pyparity]
    reducers += [by_shrink_ray] * bool(options.shrinkray)
    reducers += [by_pysource_minimize] * bool(importlib.util.find_spec("pysource_minimize"))
    faults = {fault["name"]: fault for fault in all_faults()}
    with tempfile.TemporaryDirectory() as scratch:
        root = (options.keep or Path(scratch)).resolve()
        for name in options.faults:
            original = root / name / "original.py"
            if not original.exists():
                original.parent.mkdir(parents=True)
                finding = first_finding(options.pyparity, faults[name], 1, 2000, scratch)
                shutil.copy(Path(finding["path"], "original.py"), original)
            print(f"{name}: {tokens(original.read_text())} tokens")
            for reducer in reducers:
                program = original.with_name(reducer.__name__) / "program.py"
                program.parent.mkdir(exist_ok=True)
                shutil.copy(original, program)
                start = processor_seconds()
                reducer(options, name, program)
                seconds = processor_seconds() - start
                note = "" if shows(name, program) else ", and lost the fault"
                size = tokens(program.read_text())
                print(
                    f"  {reducer.__name__[3:]:18}{size:5} tokens{seconds:8.2f} s{note}", flush=True
                )


main()
