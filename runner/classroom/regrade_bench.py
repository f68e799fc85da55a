#!/usr/bin/env python3
"""Regrades a class of 30 after one answer file of 20 has changed, for docs/class.md.

usage: runner/classroom/regrade_bench.py GAUNTLET

It exits with 1 if the regrade's marks are not those of a fresh run.
"""

import json
import os
import pathlib
import subprocess
import sys
import tempfile
import time

PROGRAMS = {
    "py": "print(sum(map(int, input().split())) % LIMIT)",
    "js": 'const [a, b] = require("fs").readFileSync(0, "utf8").split(" ");\n'
          "console.log((+a + +b) % LIMIT);",
    "c": '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b);\n'
         'printf("%d\\n", (a + b) % LIMIT); }',
    "java": "public class Main { public static void main(String[] words) {\n"
            "var in = new java.util.Scanner(System.in);\n"
            "System.out.println((in.nextInt() + in.nextInt()) % LIMIT); } }"}


def timed_marks(gauntlet: str, folder: pathlib.Path, *words: str) -> tuple[float, list[float]]:
    began = time.monotonic()
    done = subprocess.run([gauntlet, "grade", "hw", "class", "--all", "--json", "--jobs", "1",
                           *words], cwd=folder, stdout=subprocess.PIPE, check=False,
                          env=dict(os.environ, XDG_CACHE_HOME=str(folder / "cache")))
    marks = [result["score"] for result in json.loads(done.stdout)["submissions"]]
    return time.monotonic() - began, marks


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    gauntlet = os.path.abspath(sys.argv[1])
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        (folder / "hw").mkdir()
        (folder / "class").mkdir()
        for test in range(20):
            (folder / f"hw/{test}.in").write_text(f"{test} {test}\n")
            (folder / f"hw/{test}.ans").write_text(f"{2 * test + (test == 7)}\n")
        for seat in range(30):
            extension, source = list(PROGRAMS.items())[seat % len(PROGRAMS)]
            source = source.replace("LIMIT", str(20 + seat))
            (folder / f"class/student{seat}.{extension}").write_text(source)
        first, _ = timed_marks(gauntlet, folder, "--state", "state")
        (folder / "hw/7.ans").write_text("14\n")
        regrade, marks = timed_marks(gauntlet, folder, "--state", "state")
        fresh, fresh_marks = timed_marks(gauntlet, folder)
    print("| First run | Regrade | Ratio | Fresh run, all compiled | Same marks |")
    print("| --- | --- | --- | --- | --- |")
    print(f"| {first:.1f} s | {regrade:.1f} s | {regrade / first:.2f} | {fresh:.1f} s "
          f"| {'yes' if marks == fresh_marks else 'no'} |")
    sys.exit(marks != fresh_marks)


if __name__ == "__main__":
    main()
