#!/usr/bin/env python3
"""Grades one class in five ways, then a class ten times as large, for docs/class.md's table.

usage: runner/classroom/class_bench.py GAUNTLET

It exits with 1 if any verdict differs from the one promised, or anything is left behind.
"""

import contextlib
import ctypes
import dataclasses
import itertools
import json
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator

ROOT = pathlib.Path(__file__).resolve().parents[2]
SNAKE = ROOT / "cases" / "snake"
UNRULY = {"loops_deaf": "TLE", "sleeps": "TLE", "hogs_at_once": "MLE", "recurses_forever": "MLE",
          "floods_stdout": "OLE", "floods_stderr": "WA", "prints_garbage": "WA", "forks": "WA",
          "crashes": "RE", "does_not_compile": "CE"}
INTERPRETED = ["wrong_answer/turn-late.py", "wrong_answer/left-right-swapped.js",
               "run_time_error/no-turns-left.py", "run_time_error/ReadBeforeBounds.java"]
CLASS_SIZE = 200
PR_SET_CHILD_SUBREAPER = 36

Program = tuple[pathlib.Path, str]


def mixed_programs() -> list[Program]:
    """A class's programs and their verdicts. Every tenth misbehaves."""
    promises = dict(re.findall(r"(?m)^ +(\S+): (AC|WA|RE)$", (SNAKE / "gauntlet.yaml").read_text()))
    # Mostly C and C++, whose runs are the quickest, so that gauntlet's own share of time shows.
    compiled = [name for name in promises if name.endswith((".c", ".cpp"))]
    names = itertools.chain(INTERPRETED, itertools.cycle(compiled + ["accepted/deque.cpp"] * 3))
    others = ((SNAKE / "submissions" / name, promises[name]) for name in names)
    unruly = itertools.cycle((ROOT / "runner" / "sandbox" / "fixtures" / f"{name}.c", verdict)
                             for name, verdict in UNRULY.items())
    return [next(unruly if seat % 10 == 9 else others) for seat in range(CLASS_SIZE)]


def write_class(folder: pathlib.Path, size: int) -> dict[str, str]:
    folder.mkdir()
    promised = {}
    for seat, (path, verdict) in zip(range(size), itertools.cycle(mixed_programs())):
        name = f"student-{seat:04}{path.suffix}"
        shutil.copy(path, folder / name)
        promised[name] = verdict
    return promised


@contextlib.contextmanager
def busy_cores() -> Iterator[None]:
    spin = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: pass"
    spinners = [subprocess.Popen([sys.executable, "-c", spin]) for _ in os.sched_getaffinity(0)]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def has_stray_process() -> bool:
    """As a subreaper, this program becomes the parent of whatever gauntlet leaves running."""
    for _ in range(200):
        try:
            while os.waitpid(-1, os.WNOHANG)[0] != 0:
                continue
        except ChildProcessError:
            return False
        time.sleep(0.01)
    return True


@dataclasses.dataclass
class Bench:
    gauntlet: str
    folder: pathlib.Path
    peak_kib: int = 0
    faultless: bool = True

    def start(self, *words: str) -> "subprocess.Popen[bytes]":
        env = dict(os.environ, TMPDIR=str(self.folder / "tmp"),
                   XDG_CACHE_HOME=str(self.folder / "cache"))
        return subprocess.Popen([self.gauntlet, *words, "--json"], cwd=self.folder / "work",
                                env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)

    def run(self, *words: str) -> bytes:
        """The report comes last and overfills the pipe, so gauntlet waits as its peak is read."""
        with self.start(*words) as process:
            assert process.stdout is not None
            pieces = []
            while piece := process.stdout.read(1 << 14):
                pieces.append(piece)
                status = pathlib.Path(f"/proc/{process.pid}/status").read_text()
                if peak := re.search(r"VmHWM:\s+(\d+)", status):
                    self.peak_kib = max(self.peak_kib, int(peak[1]))
        return b"".join(pieces)

    def grade(self, size: int, *options: str) -> bytes:
        return self.run("grade", "snake", f"../class-{size}", "--csv", "../grades.csv",
                        "--junit", "../junit.xml", *options)

    def under_load(self) -> bytes:
        with busy_cores():
            return self.grade(CLASS_SIZE, "--jobs", "2")

    def killed_and_resumed(self) -> bytes:
        with self.start("grade", "snake", f"../class-{CLASS_SIZE}", "--state", "../state") as run:
            while len(list(self.folder.glob("state/*.result"))) < CLASS_SIZE // 2:
                assert run.poll() is None, "it ended before it could be killed"
                time.sleep(0.05)
            run.kill()
        return self.grade(CLASS_SIZE, "--state", "../state")

    def merged_shards(self) -> bytes:
        files = [self.folder / f"shard-{index}.json" for index in range(1, 5)]
        for index, file in enumerate(files, 1):
            file.write_bytes(self.grade(CLASS_SIZE, "--shard", f"{index}/4"))
        return self.run("merge", *map(str, files))

    def row(self, title: str, promised: dict[str, str], report: bytes, seconds: float) -> None:
        got = {result["name"]: result["verdict"] for result in json.loads(report)["submissions"]}
        wrong = {name: got.get(name) for name in promised if got.get(name) != promised[name]}
        left = [path.name for place in ("tmp", "work") for path in (self.folder / place).iterdir()]
        left += ["a process"] * has_stray_process()
        print(f"| {title} | {len(promised) - len(wrong):,} of {len(promised):,} | {seconds:.0f} s "
              f"| {self.peak_kib / 1024:.0f} MiB | {', '.join(left) or 'nothing'} |", flush=True)
        for name, verdict in wrong.items():
            print(f"{name} got {verdict}, not {promised[name]}", file=sys.stderr)
        self.faultless = self.faultless and not wrong and not left
        self.peak_kib = 0


def main() -> int:
    gauntlet = shutil.which(sys.argv[1]) if len(sys.argv) == 2 else None
    if gauntlet is None:
        print(__doc__, file=sys.stderr)
        return 2
    if ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != 0:
        raise OSError("cannot adopt orphaned processes")
    with tempfile.TemporaryDirectory(prefix="class-bench-") as name:
        bench = Bench(os.path.abspath(gauntlet), pathlib.Path(name))
        bench.folder.chmod(0o755)
        for place in ("tmp", "work"):
            (bench.folder / place).mkdir()
        small, large = (write_class(bench.folder / f"class-{size}", size)
                        for size in (CLASS_SIZE, 10 * CLASS_SIZE))
        print("| Run | Verdicts as promised | Time | gauntlet's memory | Left behind |")
        print("| --- | --- | --- | --- | --- |")
        runs: list[tuple[str, dict[str, str], Callable[[], bytes]]] = [
            ("2 jobs, nothing compiled yet", small, lambda: bench.grade(len(small), "--jobs", "2")),
            ("1 job", small, lambda: bench.grade(len(small), "--jobs", "1")),
            ("2 jobs", small, lambda: bench.grade(len(small), "--jobs", "2")),
            ("2 jobs, every core busy", small, bench.under_load),
            ("killed halfway and resumed", small, bench.killed_and_resumed),
            ("4 shards in turn, merged", small, bench.merged_shards),
            ("ten times the class, 2 jobs", large, lambda: bench.grade(len(large), "--jobs", "2")),
        ]
        for title, promised, run in runs:
            began = time.monotonic()
            report = run()
            bench.row(title, promised, report, time.monotonic() - began)
        return 0 if bench.faultless else 1


if __name__ == "__main__":
    sys.exit(main())
