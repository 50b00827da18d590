"""What the benchmarks share: the list of faults, and running pyparity on some of them."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

FAULTY_PYTHON = Path(__file__).resolve().with_name("faulty_python.py")
DEFAULT_PYPARITY = FAULTY_PYTHON.parents[2] / "target" / "release" / "pyparity"


def output_of(*command, **options):
    words = [str(word) for word in command]
    return subprocess.run(words, capture_output=True, text=True, check=False, **options).stdout


def all_faults():
    return json.loads(output_of(sys.executable, FAULTY_PYTHON, "--list"))


def command_with(faults):
    return [sys.executable, "-S", str(FAULTY_PYTHON), "--fault", ",".join(faults)]


def profile_with(faults, folder):
    """A profile that keeps the faulty Python alive."""
    command = shlex.join(command_with(faults))
    path = Path(folder, "faulty.toml")
    path.write_text(
        f"command = {json.dumps(command)}\n"
        f"file_command = {json.dumps(command + ' {}')}\n"
        'mode = "protocol"\n'
    )
    return path


def first_finding(pyparity, fault, seed, programs, folder):
    """The summary's entry for the first finding, or None."""
    target = profile_with([fault["name"]], folder)
    summary = output_of(
        *(pyparity, "fuzz", "--json", "--jobs", 1, "--max-findings", 1, "--seed", seed),
        *("--programs", programs, "--subset", fault["subset"], "--target", target),
        *("--out", Path(folder, f"{fault['name']}-{seed}")),
    )
    return next(iter(json.loads(summary)["findings"]), None)


def behaviour(command, path):
    """What a command prints for a program, and how it ends."""
    try:
        run = subprocess.run([*command, path], capture_output=True, timeout=2, check=False)
    except subprocess.TimeoutExpired:
        return "hang"
    last_line = run.stderr.splitlines()[-1] if run.returncode == 1 else b""
    return run.stdout, run.returncode, last_line.split(b":")[0]


def shows(fault_name, path):
    return behaviour(command_with([fault_name]), path) != behaviour([sys.executable, "-S"], path)
