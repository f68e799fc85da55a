"""Measures `stress --fix` on pairs of a wrong and a right program.

Usage: fix_bench.py GAUNTLET FOLDER [OPTION...]

Each folder in FOLDER holds wrong.EXT, right.EXT, samples/ and hidden/. The right program is the
wrong one mended, which tells the true lines. Only this script sees the hidden tests.
"""

import difflib
import json
import pathlib
import re
import resource
import statistics
import subprocess
import sys
import tempfile
from typing import Any


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def true_lines(wrong: pathlib.Path, right: pathlib.Path) -> set[int]:
    """The lines that the mending alters, and those on either side of what it adds."""
    def code(path: pathlib.Path) -> list[tuple[int, bytes]]:
        squeezed = (re.sub(rb'("(?:\\.|[^"])*")|\s', rb"\1", line)  # Spaces count only in strings.
                    for line in path.read_bytes().splitlines())
        return [(number, line) for number, line in enumerate(squeezed, 1) if line]

    before, after = code(wrong), code(right)
    matcher = difflib.SequenceMatcher(None, [line for _, line in before],
                                      [line for _, line in after], autojunk=False)
    lines: set[int] = set()
    for kind, first, last, _, _ in matcher.get_opcodes():
        if kind != "equal":
            touched = before[max(first - 1, 0):last + 1] if kind == "insert" else before[first:last]
            lines.update(number for number, _ in touched)
    return lines


def measure(gauntlet: str, pair: pathlib.Path, options: list[str]) -> dict[str, Any] | None:
    """Nothing if `stress` cannot tell the two apart."""
    (wrong,), (right,) = pair.glob("wrong.*"), pair.glob("right.*")
    with tempfile.TemporaryDirectory() as scratch:
        def run(*words: object) -> subprocess.CompletedProcess[bytes]:
            return subprocess.run([gauntlet, *map(str, words), "--compare", "tokens", "--json"],
                                  cwd=scratch, capture_output=True)

        start = cpu_seconds()
        done = run("stress", wrong, right, pair / "samples", "--fix", "--seed", 1, *options)
        seconds = cpu_seconds() - start
        if done.returncode != 1:
            return None
        (result,) = json.loads(done.stdout)["submissions"]
        if not result["counterexamples"]:
            return None
        repair = "none"
        if result["repair"]:
            mended = pathlib.Path(scratch, wrong.name)
            mended.write_text(result["repair"]["source"])
            graded = run("grade", pair / "hidden", mended, "--no-shrink", "--no-explain")
            repair = "right" if graded.returncode == 0 else "wrong"
    first_three = {suspect["line"] for suspect in result["suspects"][:3]}
    return {"located": bool(first_three & true_lines(wrong, right)), "repair": repair,
            "seconds": round(seconds, 1)}


def main() -> None:
    gauntlet, folder, *options = sys.argv[1:]
    rows = []
    for pair in sorted(pathlib.Path(folder).resolve().iterdir()):
        row = measure(str(pathlib.Path(gauntlet).resolve()), pair, options)
        print(pair.name, row or "not told apart", flush=True)
        rows += [row] if row else []
    repairs = [row["repair"] for row in rows]
    print(f"{len(rows)} pairs told apart: {sum(row['located'] for row in rows)} located, "
          f"{repairs.count('right')} repairs pass the hidden tests and {repairs.count('wrong')} "
          f"fail them; median {statistics.median(row['seconds'] for row in rows)} s of CPU time")


if __name__ == "__main__":
    main()
