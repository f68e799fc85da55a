#!/usr/bin/env python3
"""Measures what guidance adds to `fuzz`, and what `worst` finds, on the programs in fixtures/.

Each folder of FOLDER/hidden is a problem with programs that hide a fault. Each of FOLDER/slow has a
program `slow.*`, and its quick twin as the reference.
"""

import argparse
import json
import pathlib
import subprocess
import tempfile
from typing import Any


def result_of(gauntlet: pathlib.Path, command: str, program: pathlib.Path, *options: str) -> Any:
    with tempfile.TemporaryDirectory() as out:
        done = subprocess.run([str(gauntlet), command, str(program.parent), str(program), "--json",
                               "--jobs", "1", "--out", out, *options],
                              capture_output=True, encoding="utf-8", check=False)
    if done.returncode > 1:
        raise SystemExit(f"{program}: {done.stdout}{done.stderr}")
    return json.loads(done.stdout)["submissions"][0]


def hidden_table(gauntlet: pathlib.Path, folder: pathlib.Path, seed: str) -> None:
    print("| Program | Runs to a failure | Blind |\n| --- | --- | --- |")
    for program in sorted(folder.glob("hidden/*/*")):
        if program.stem in ("reference", "input"):
            continue
        options = ["--seed", seed, "--runs", "30000", "--no-shrink", "--no-explain"]
        results = (result_of(gauntlet, "fuzz", program, *options),
                   result_of(gauntlet, "fuzz", program, *options, "--blind"))
        cells = [str(one["runs"]) if one["counterexamples"] else "none" for one in results]
        print(f"| {program.parent.name}/{program.name} | {' | '.join(cells)} |", flush=True)


def slow_table(gauntlet: pathlib.Path, folder: pathlib.Path, seed: str) -> None:
    print("| Problem | Slow | Quick twin |\n| --- | --- | --- |")
    for program in sorted(folder.glob("slow/*/slow.*")):
        results = (result_of(gauntlet, "worst", one, "--seed", seed)
                   for one in (program, program.with_stem("reference")))
        cells = [f"{one['verdict']}, {one['worst']['growth']}, line {one['worst']['line']}"
                 for one in results]
        print(f"| {program.parent.name} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    tables = {"hidden": hidden_table, "slow": slow_table}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gauntlet", type=pathlib.Path)
    parser.add_argument("--folder", type=pathlib.Path,
                        default=pathlib.Path(__file__).resolve().parent / "fixtures")
    parser.add_argument("--table", choices=tables, action="append")
    parser.add_argument("--seed", default="1")
    arguments = parser.parse_args()
    for name in arguments.table or tables:
        tables[name](arguments.gauntlet, arguments.folder, arguments.seed)


if __name__ == "__main__":
    main()
