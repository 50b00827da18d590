"""For each planted fault: how soon pyparity hits it, and how far it reduces it."""

import argparse
import math
import tempfile
from pathlib import Path
from statistics import median

from driving import DEFAULT_PYPARITY, all_faults, first_finding, shows


def measure(options, fault, folder):
    """Medians over the seeds. A seed that misses the fault counts as infinitely slow."""
    seeds = range(1, options.seeds + 1)
    runs = [first_finding(options.pyparity, fault, it, options.programs, folder) for it in seeds]
    programs, seconds = (
        median(run[key] if run else math.inf for run in runs) for key in ("first", "seconds")
    )
    paths = [Path(run["path"], "min.py") for run in runs if run]
    texts = [path.read_text() for path in paths]
    lines = median(len(text.splitlines()) for text in texts) if texts else math.nan
    own = sum(shows(fault["name"], path) for path in paths)
    print(
        f"{fault['subset']:7}{fault['name']:45}{programs:9g}{seconds:9.2f}{lines:6g}"
        f"{own:6}/{len(paths)}{len({run['id'] for run in runs if run}):6}",
        flush=True,
    )
    if options.show:
        print(
            *dict.fromkeys(
                f"# {it['title']}\n{text}" for it, text in zip(filter(None, runs), texts)
            )
        )
    return programs, lines


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="subsets and faults (default: all)")
    parser.add_argument("--pyparity", default=DEFAULT_PYPARITY)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--programs", type=int, default=2000)
    parser.add_argument("--show", action="store_true", help="print the reduced programs")
    options = parser.parse_args()
    chosen = set(options.only)
    faults = [it for it in all_faults() if not chosen or chosen & {it["subset"], it["name"]}]
    print(f"{'subset':7}{'fault':45}{'programs':>9}{'seconds':>9}{'lines':>6}{'own':>8}{'ids':>6}")
    with tempfile.TemporaryDirectory() as folder:
        results = [(fault["subset"], *measure(options, fault, folder)) for fault in faults]
    for subset in [*dict.fromkeys(fault["subset"] for fault in faults), "all"]:
        rows = [row for row in results if subset in (row[0], "all")]
        lines = [lines for _, programs, lines in rows if programs < math.inf] or [math.nan]
        found = sum(programs < math.inf for _, programs, _ in rows)
        print(
            f"{subset}: {found} of {len(rows)} found, after a median of "
            f"{median(row[1] for row in rows):g} programs; "
            f"median {median(lines):g} lines, at most {max(lines):g}"
        )


main()
