#!/usr/bin/env python3
"""Plays two 10,000-second runs side by side in Chromium, for docs/reports.md's table.

usage: runner/report/page_bench.py GAUNTLET
"""

import contextlib
import pathlib
import subprocess
import sys
import tempfile

from browser import CHROMIUM, Browser

GAME = pathlib.Path(__file__).parent / "fixtures" / "longest-game.in"
FRAMES_A_SECOND = """(async () => {
  const began = await new Promise(requestAnimationFrame);
  let frames = 1;
  while (await new Promise(requestAnimationFrame) < began + 3000) ++frames;
  return frames / 3;
})()"""


def main() -> None:
    if len(sys.argv) != 2 or CHROMIUM is None:
        sys.exit(f"{__doc__}It needs chromium on PATH.")
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(Browser()) as browser:
        page = pathlib.Path(folder) / "page.html"
        subprocess.run([sys.argv[1], "replay", "snake", GAME, "--mistake", "start-not-body",
                        "--html", page], check=True, stdout=subprocess.DEVNULL)
        browser.open(page)
        paused = browser.value(FRAMES_A_SECOND)
        browser.focus(".player")
        browser.press(" ")
        playing = browser.value(FRAMES_A_SECOND)
        print("| Page | Frames a second, playing | Paused |\n| --- | --- | --- |")
        print(f"| {page.stat().st_size / 1e6:.2f} MB | {playing:.0f} | {paused:.0f} |")


if __name__ == "__main__":
    main()
