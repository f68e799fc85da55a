"""Times 100,000 exchanges with an interactor, against the same programs joined by plain pipes."""

from __future__ import annotations

import json
import os
import pathlib
import statistics
import subprocess
import sys
import tempfile
import time

ROUNDS = 7
HOST = r"""#include <stdio.h>
int main(int argc, char** argv) {
  int count, heard;
  if (argc < 2 || fscanf(fopen(argv[1], "r"), "%d", &count) != 1) return 3;
  for (; count > 0; --count) {
    printf("%d\n", count), fflush(stdout);
    if (scanf("%d", &heard) != 1 || heard != count) return 1;
  }
}
"""
ECHO = r"""#include <stdio.h>
int main(void) {
  for (int heard = 0; heard != 1 && scanf("%d", &heard) == 1; fflush(stdout)) printf("%d\n", heard);
}
"""


def piped_seconds(folder: pathlib.Path) -> float:
    asked, answered = os.pipe(), os.pipe()
    start = time.monotonic()
    with subprocess.Popen([folder / "host", folder / "game/1.in"], stdin=answered[0],
                          stdout=asked[1]):
        subprocess.run([folder / "echo"], stdin=asked[0], stdout=answered[1], check=True)
    seconds = time.monotonic() - start
    for end in asked + answered:
        os.close(end)
    return seconds


def judged_seconds(gauntlet: str, folder: pathlib.Path) -> float:
    done = subprocess.run([gauntlet, "grade", "game", "echo.c", "--time-limit", "20", "--json"],
                          cwd=folder, capture_output=True, check=True)
    return float(json.loads(done.stdout)["submissions"][0]["cases"][0]["wall_ms"]) / 1000


def main(gauntlet: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        (folder / "game").mkdir()
        for path, text in [("game/interactor.c", HOST), ("echo.c", ECHO), ("game/1.in", "100000\n"),
                           ("game/1.ans", "")]:
            (folder / path).write_text(text)
        for source, program in [("game/interactor.c", "host"), ("echo.c", "echo")]:
            subprocess.run(["gcc", "-O2", source, "-o", program], cwd=folder, check=True)
        ratios = [judged_seconds(gauntlet, folder) / piped_seconds(folder) for _ in range(ROUNDS)]
    print(f"judged / plain pipes, wall time: median {statistics.median(ratios):.2f}, "
          f"from {min(ratios):.2f} to {max(ratios):.2f}")


if __name__ == "__main__":
    main(os.path.abspath(sys.argv[1]))
